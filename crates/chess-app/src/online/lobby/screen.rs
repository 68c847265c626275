//! The lobby on the full screen.

use std::fmt;
use std::time::Instant;

use anyhow::Result;
use chess_online::Error;
use chess_online::board::Link;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use tui_kit::widgets::{self, Answer, FormEvent, Popup};
use tui_kit::{Binding, Keymap, Screen};

use super::event::Event;
use super::form::NewGameForm;
use super::login::{LoginPage, Outcome};
use super::rows::{Row, Rows};
use super::session::{Lobby, Start};
use super::{visit, words};
use crate::board::messages::{Message, Messages, Tone};
use crate::board::reply::Reply;
use crate::context::{Chess, Context, SMALLEST_WINDOW};
use crate::route::{Destination, Route};
use crate::target::{Hotspots, Input};
use crate::theme::Theme;

const PAGE: Size = Size::new(78, 20);
/// The rows that the list always leaves for messages.
const MESSAGE_ROWS: u16 = 6;
/// How many of the latest messages are kept.
const MOST_MESSAGES: usize = 3;

#[derive(Clone, Copy, Debug)]
enum Command {
    Select(isize),
    Choose,
    Decline,
    NewGame,
    Cancel,
    Leave,
}

/// What has opened the lobby.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Caller {
    Home,
    /// The lobby is the whole of a command, which a refused token ends.
    Command,
}

enum Page {
    Login(LoginPage),
    List,
    Form,
    /// The list, under the question whether to quit while a clock runs.
    Leaving(Popup),
}

/// The games and challenges on lichess, the form for a new game, or the login that they need.
pub struct LobbyScreen {
    page: Page,
    rows: Rows,
    /// It outlives its game, so that the next can be like it, and a wrong name can be mended.
    form: NewGameForm,
    messages: Vec<Message>,
    /// What the command line asked for, until there is a login to do it with.
    start: Option<Start>,
    caller: Caller,
}

impl LobbyScreen {
    /// The lobby that the title screen leads to.
    pub(crate) fn new(context: &mut Context) -> Self {
        Self::open(None, Caller::Home, context)
    }

    /// The lobby of `chess-cli lichess`, which carries out `start` at once.
    pub fn of_command(start: Option<Start>, context: &mut Context) -> Self {
        Self::open(start, Caller::Command, context)
    }

    fn open(start: Option<Start>, caller: Caller, context: &mut Context) -> Self {
        let mut screen = Self {
            page: Page::List,
            rows: Rows::default(),
            form: NewGameForm::new(),
            messages: Vec::new(),
            start,
            caller,
        };
        screen.enter(context);
        screen
    }

    fn enter(&mut self, context: &mut Context) {
        self.page = match visit::enter(self.start.clone(), context) {
            Ok(true) => {
                self.start = None;
                Page::List
            }
            Ok(false) => Page::Login(LoginPage::new(None)),
            Err(error) => Page::Login(LoginPage::new(Some(format!("{error:#}")))),
        };
    }

    fn keymap(&self, lobby: &Lobby) -> Keymap<Command> {
        let row = self.rows.selected();
        let action = match row {
            Row::NewGame => "new game",
            Row::Game(_) => "rejoin",
            Row::Challenge(_) => "accept",
        };
        let is_quitting = self.caller == Caller::Command || lobby.is_clock_running();
        let escape = if lobby.is_offering() {
            Binding::new("Esc q", Command::Cancel).footer("cancel")
        } else {
            Binding::new("Esc q", Command::Leave).footer(if is_quitting { "quit" } else { "back" })
        };
        Keymap::from([
            Binding::new("Up Shift-Tab", Command::Select(-1))
                .and("Down Tab", Command::Select(1))
                .footer_if(self.rows.len() > 1, "choose"),
            Binding::new("Enter", Command::Choose).footer(action),
            Binding::new("d", Command::Decline)
                .when(matches!(row, Row::Challenge(_)))
                .footer("decline"),
            Binding::new("n", Command::NewGame).footer_if(!matches!(row, Row::NewGame), "new game"),
            escape.named("Esc").pinned(),
        ])
        .ignoring_case()
    }

    fn react(&mut self, input: &Input, context: &mut Context) -> Result<Route> {
        match input {
            Input::Returned => visit::come_back(context)?,
            Input::Failure(cause) => anyhow::bail!("{cause}"),
            _ if input.is_action() => self.messages.clear(),
            _ => {}
        }
        if let Page::Login(page) = &mut self.page {
            match page.update(input, context) {
                Some(Outcome::LoggedIn(login)) => {
                    if let Some(warning) = login.warning {
                        self.tell(Tone::Warning, warning.to_string());
                    }
                    self.enter(context);
                }
                Some(Outcome::Cancelled) => return Ok(leaving_route(context)),
                None => return Ok(Route::Stay),
            }
        }
        let Some(lobby) = &mut context.app.lobby else { return Ok(Route::Stay) };
        let route = match &mut self.page {
            Page::List => self.use_list(input, lobby)?,
            Page::Form => self.fill_in(input, lobby)?,
            Page::Leaving(popup) => match popup.update(input) {
                Some(Answer::Confirmed) => Route::Quit,
                None if lobby.is_clock_running() => Route::Stay,
                _ => self.show_list(),
            },
            Page::Login(_) => Route::Stay,
        };
        if !matches!(route, Route::Stay) {
            return Ok(route);
        }
        Ok(self.advance(context))
    }

    fn show_list(&mut self) -> Route {
        self.page = Page::List;
        Route::Stay
    }

    fn use_list(&mut self, input: &Input, lobby: &mut Lobby) -> Result<Route> {
        let command = match *input {
            Input::Key(key) => self.keymap(lobby).command(key),
            _ => None,
        };
        let command = command.or_else(|| self.rows.update(input).then_some(Command::Choose));
        let Some(command) = command else { return Ok(Route::Stay) };
        match (command, self.rows.selected()) {
            (Command::Select(step), _) => self.rows.step(step),
            (Command::NewGame, _) | (Command::Choose, Row::NewGame) => self.page = Page::Form,
            (Command::Choose, Row::Game(game)) => lobby.rejoin(&game)?,
            (Command::Choose, Row::Challenge(challenge)) => lobby.accept(challenge),
            (Command::Decline, Row::Challenge(challenge)) => lobby.decline(challenge),
            (Command::Decline, _) => {}
            (Command::Cancel, _) => lobby.cancel()?,
            (Command::Leave, _) if lobby.is_clock_running() => {
                let question = format!("{} Quit the program?", words::fair_play(lobby));
                self.page = Page::Leaving(Popup::confirmation("A game is running", &question));
            }
            (Command::Leave, _) => return Ok(Route::Back),
        }
        Ok(Route::Stay)
    }

    fn fill_in(&mut self, input: &Input, lobby: &mut Lobby) -> Result<Route> {
        Ok(match self.form.update(input) {
            Some(FormEvent::Submitted) => {
                lobby.offer(self.form.game()?)?;
                self.show_list()
            }
            Some(FormEvent::Cancelled) => self.show_list(),
            _ => Route::Stay,
        })
    }

    /// Shows what has happened, and follows it to a game or away from a token that is of no use.
    fn advance(&mut self, context: &mut Context) -> Route {
        let Some(lobby) = &mut context.app.lobby else { return Route::Stay };
        lobby.advance(context.now);
        self.rows.refresh(lobby);
        let client = lobby.client().clone();
        while let Some(event) = context.app.lobby.as_mut().and_then(Lobby::next_event) {
            match event {
                Event::Ready(id) => {
                    self.page = Page::List;
                    self.messages.clear();
                    return Route::Open(Destination::OnlineGame(Box::new(client), id));
                }
                Event::Lost(error) => return self.give_up(&error, context),
                // The state of the connection is on show for as long as it lasts.
                Event::Disconnected(..) => continue,
                Event::Challenged(_) | Event::Started(_) => crate::bell::ring(context),
                _ => {}
            }
            if let Some(reply) = words::describe(&event) {
                self.show(reply);
            }
        }
        for news in context.app.news.drain(..) {
            self.show(news);
        }
        Route::Stay
    }

    fn show(&mut self, reply: Reply) {
        match reply {
            Reply::Answer(text) => self.tell(Tone::Plain, text),
            Reply::Warning(text) | Reply::Notice(text) => self.tell(Tone::Warning, text),
            _ => {}
        }
    }

    fn give_up(&mut self, error: &Error, context: &mut Context) -> Route {
        let cause = context.app.profile.explain(error);
        if self.caller == Caller::Command {
            context.exit_messages.push(format!("chess-cli: {cause}"));
            context.app.exit_status = 2;
            return Route::Quit;
        }
        self.page = Page::Login(LoginPage::new(Some(format!("{cause}."))));
        Route::Stay
    }

    fn tell(&mut self, tone: Tone, text: String) {
        let message = Message(tone, text);
        self.messages.retain(|earlier| *earlier != message);
        self.messages.insert(0, message);
        self.messages.truncate(MOST_MESSAGES);
    }

    /// What is said under the list: what is waited for, the latest news, and how things stand.
    fn list_messages(&self, lobby: &Lobby) -> Vec<Message> {
        let mut messages = Vec::new();
        messages
            .extend(lobby.awaited.iter().map(|it| Message(Tone::Important, words::waiting(it))));
        if let Some(Link::Reconnecting { error, .. }) = &lobby.link {
            messages.push(Message(Tone::Warning, format!("{error}. Reconnecting.")));
        }
        messages.extend(self.messages.iter().cloned());
        if lobby.games.running().next().is_some() {
            messages.push(Message(Tone::Important, words::clock_runs_on(lobby)));
        }
        if messages.is_empty() && lobby.games.is_listed() && self.rows.len() == 1 {
            messages.push(Message(Tone::Quiet, words::NOTHING_WAITING.to_owned()));
        }
        messages
    }

    fn draw_list(&mut self, frame: &mut Frame, body: Rect, lobby: &Lobby, theme: &Theme) {
        let room = body.height.saturating_sub(MESSAGE_ROWS);
        let [list, below] = split(body, room.min(self.rows.len().try_into().unwrap_or(room)));
        self.rows.draw(frame, list, theme);
        frame.render_widget(Messages(&self.list_messages(lobby), theme), below);
    }

    fn draw_form(&mut self, frame: &mut Frame, body: Rect, theme: &Theme) {
        let [fields, below] = split(body, self.form.state.height());
        self.form.draw(frame, fields, theme);
        let mut messages = self.messages.clone();
        messages.push(Message(Tone::Quiet, self.form.explanation().to_owned()));
        frame.render_widget(Messages(&messages, theme), below);
    }
}

/// Back to the title screen, unless a game's clock is known to run.
fn leaving_route(context: &mut Context) -> Route {
    if visit::ensure_fair_play(context).is_ok() { Route::Back } else { Route::Quit }
}

/// The first `rows` of `body`, and the room for messages under them.
fn split(body: Rect, rows: u16) -> [Rect; 2] {
    let [top, below] = Layout::vertical([Length(rows), Fill(1)]).spacing(1).areas(body);
    [top, below.inner(Margin::new(1, 0))]
}

/// Who is logged in, or what stands in the way.
fn connection(lobby: &Lobby, theme: &Theme) -> Span<'static> {
    match (&lobby.link, &lobby.account) {
        (Some(Link::Connected), Some(account)) => {
            Span::styled(format!("as {account}"), theme.quiet)
        }
        (Some(Link::Reconnecting { .. }), _) => Span::styled("not connected", theme.warning),
        (Some(Link::Lost(_)), _) => Span::default(),
        _ => Span::styled("connecting", theme.quiet),
    }
}

impl Screen<Chess> for LobbyScreen {
    fn update(&mut self, input: Input, context: &mut Context) -> Route {
        self.react(&input, context).unwrap_or_else(|error| {
            self.tell(Tone::Warning, format!("{error:#}"));
            Route::Stay
        })
    }

    fn view(&mut self, frame: &mut Frame, context: &Context, hotspots: &mut Hotspots) {
        let chess = &context.app;
        let theme = &chess.theme;
        let styles = theme.styles();
        let page = widgets::centered(frame.area(), PAGE);
        let [heading, body, last_row] =
            Layout::vertical([Length(2), Fill(1), Length(1)]).areas(page);
        let mut title = Line::from(" Play on lichess  ".bold());
        title.extend(chess.lobby.as_ref().map(|lobby| connection(lobby, theme)));
        frame.render_widget(title, heading);

        let mut footer = match (&mut self.page, &chess.lobby) {
            (Page::Login(login), _) => {
                login.draw(frame, body, chess);
                login.keymap().footer(styles)
            }
            (Page::List | Page::Leaving(_), Some(lobby)) => {
                self.draw_list(frame, body, lobby, theme);
                self.keymap(lobby).footer(styles)
            }
            _ => {
                self.draw_form(frame, body, theme);
                self.form.state.keymap().footer(styles)
            }
        };
        if let Page::Leaving(popup) = &mut self.page {
            popup.draw(frame, body, styles);
            footer = popup.keymap().footer(styles);
        }
        footer.draw(frame, last_row, hotspots);
    }

    fn minimum_size(&self, _: &Context) -> Size {
        SMALLEST_WINDOW
    }

    fn deadline(&self, context: &Context) -> Option<Instant> {
        let is_in_use = !matches!(self.page, Page::Login(_));
        context.app.lobby.as_ref().filter(|_| is_in_use)?.deadline()
    }

    fn close(&mut self, context: &mut Context) {
        visit::leave(context);
    }
}

/// It shows nothing, since the login page may hold a token.
impl fmt::Debug for LobbyScreen {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("LobbyScreen").finish_non_exhaustive()
    }
}
