//! The board pane: a session on the full screen, with its move input, messages and popups.

use chess_core::Color;
use chess_core::tree::Step;
use ratatui::Frame;
use tui_kit::text::on_one_line;
use tui_kit::widgets::{Answer, Popup};
use tui_kit::{Hidden, KeyCode, KeyEvent, KeyModifiers};

use super::commands::{BoardCommand, Command};
use super::controller::Controller;
use super::drawing::Board;
use super::keys::{KeyMode, Keys};
use super::messages::{Message, Tone};
use super::move_input::{MoveInput, Submission, starts_text};
use super::page::{BoardPage, PageAreas, USUAL_PANEL};
use super::reply::Reply;
use super::session::Session;
use crate::context::Context;
use crate::route::Route;
use crate::target::{Input, Target};
use crate::theme::Theme;

/// A longer answer might not fit under the board.
const LONGEST_MESSAGE: usize = 160;

/// A refused line that is longer than this is put back to be mended, and not typed again.
const LONGEST_SLIP: usize = 16;

/// What a popup's answer, with the character that gave it, asks of the session.
type Consequence<C> = Box<dyn Fn(Answer, Option<char>) -> Option<Command<C>>>;

/// All that the screens with a board have in common.
///
/// A screen passes each input to [`read`](Self::read). It may act on the command that comes back,
/// and passes any other to [`execute`](Self::execute). At each tick it calls
/// [`advance`](Self::advance). To draw, it fills in the [`page`](Self::page), draws its own panel,
/// and ends with [`draw_popups`](Self::draw_popups).
pub(crate) struct BoardPane<S: Session> {
    controller: Controller<S>,
    input: MoveInput,
    /// The answers to the last command.
    messages: Vec<Message>,
    popup: Option<(Popup, Consequence<S::Command>)>,
    /// The line that is being carried out.
    sent_line: Option<String>,
    /// What is on the typing line was begun before a move was taken back.
    is_typed_stale: bool,
}

impl<S: Session> BoardPane<S> {
    /// A pane that shows `session`.
    pub(crate) fn new(session: S) -> Self {
        Self {
            controller: Controller::new(session),
            input: MoveInput::new(),
            messages: Vec::new(),
            popup: None,
            sent_line: None,
            is_typed_stale: false,
        }
    }

    /// What the pane shows.
    pub(crate) fn session(&self) -> &S {
        &self.controller.session
    }

    /// The session, for what no command does. Its events are shown at the next tick.
    pub(crate) fn session_mut(&mut self) -> &mut S {
        &mut self.controller.session
    }

    /// The side whose back rank is drawn lowest.
    pub(crate) fn bottom(&self) -> Color {
        self.controller.bottom()
    }

    /// Puts the session's near side at the bottom again.
    pub(crate) fn unflip(&mut self) {
        self.controller.is_flipped = false;
    }

    /// Whether no popup is open and nothing is typed.
    pub(crate) fn is_idle(&self) -> bool {
        self.popup.is_none() && !self.input.wants_every_key()
    }

    /// Whether a pawn waits to be told what it becomes.
    pub(crate) fn is_promoting(&self) -> bool {
        self.input.is_promoting()
    }

    /// Whether the arrows belong to the board: its cursor shows, or a piece is held.
    pub(crate) fn is_pointing(&self) -> bool {
        self.input.is_pointing(&self.controller.entry) && self.may_move()
    }

    /// Puts away the cursor, and any piece that is held.
    pub(crate) fn stop_pointing(&mut self) {
        self.input.pointer.cursor = None;
        self.controller.entry.put_back();
    }

    /// Whether a popup takes every input.
    pub(crate) fn has_popup(&self) -> bool {
        self.popup.is_some() || self.is_promoting()
    }

    /// Takes away the last answers, for an input that the screen reads by itself.
    pub(crate) fn clear_messages(&mut self) {
        self.messages.clear();
    }

    /// Puts `text` on the typing line, for the user to go on with.
    pub(crate) fn set_typed(&mut self, text: &str) {
        self.input.typed.set_text(text);
    }

    /// Notes that a move has been taken back under the user's hands. One that they are typing was
    /// meant for another position, and so takes a second Enter.
    pub(crate) fn mark_typed_stale(&mut self) {
        self.is_typed_stale = self.input.is_typing();
    }

    /// The command that `input` completes, if any. The pane itself acts on the rest.
    pub(crate) fn read(
        &mut self,
        input: &Input,
        keys: &Keys<S::Command>,
        context: &mut Context,
    ) -> Option<Command<S::Command>> {
        self.sent_line = None;
        let command = match input {
            Input::Hidden(Hidden::Suspended | Hidden::TooSmall) => {
                self.controller.session.suspend(context);
                None
            }
            Input::Failure(cause) => {
                self.show(Reply::Refusal(cause.clone()));
                None
            }
            _ if self.popup.is_some() => self.read_popup(input, keys, context),
            _ => self.read_board(input, keys, context),
        };
        self.refresh(&context.app.theme);
        match command? {
            Command::Board(BoardCommand::Help) => {
                let blank = vec![Default::default()];
                let rows = [keys.keymap().help(), blank, self.controller.help()].concat();
                self.show(Reply::Help(rows));
            }
            Command::Board(BoardCommand::Cursor) => self.toggle_cursor(),
            Command::Board(BoardCommand::TypingLine) => self.set_typed(":"),
            command => return Some(command),
        }
        None
    }

    /// Carries out `command`, shows what comes of it, and says where to go.
    pub(crate) fn execute(&mut self, command: Command<S::Command>, context: &mut Context) -> Route {
        let route = self.controller.execute(command, context);
        self.refresh(&context.app.theme);
        route
    }

    /// Lets the session do what is due, and returns its events since the last call. They have been
    /// shown already.
    pub(crate) fn advance(&mut self, context: &mut Context) -> Vec<S::Event> {
        self.sent_line = None;
        let events = self.controller.advance(context);
        self.refresh(&context.app.theme);
        for news in context.app.news.drain(..) {
            self.show(news);
        }
        events
    }

    /// Closes the session.
    pub(crate) fn close(&mut self, context: &mut Context) {
        self.controller.close(context);
    }

    /// Shows `reply` under the board, or in a popup if it is long.
    pub(crate) fn show(&mut self, reply: Reply) {
        let popup = match reply {
            Reply::Narration(_) => return,
            Reply::Answer(text) if text.len() > LONGEST_MESSAGE => Popup::message("", &text),
            Reply::Answer(text) => return self.messages.push(Message(Tone::Important, text)),
            Reply::Warning(text) | Reply::Notice(text) | Reply::Refusal(text) => {
                return self.messages.push(Message(Tone::Warning, text));
            }
            Reply::Listing(title, entries) => Popup::help(title, entries),
            Reply::Help(rows) => Popup::help("Help", rows),
        };
        self.ask(popup, |_| None);
    }

    /// Opens `popup`. Its answer comes back from [`read`](Self::read), as the command that
    /// `consequence` makes of it.
    pub(crate) fn ask(
        &mut self,
        popup: Popup,
        consequence: impl Fn(Answer) -> Option<Command<S::Command>> + 'static,
    ) {
        self.ask_or_type(popup, move |answer, _| consequence(answer));
    }

    /// As [`ask`](Self::ask), for a popup that a typed character can answer too.
    pub(crate) fn ask_or_type(
        &mut self,
        popup: Popup,
        consequence: impl Fn(Answer, Option<char>) -> Option<Command<S::Command>> + 'static,
    ) {
        self.popup = Some((popup, Box::new(consequence)));
    }

    /// The page as the pane alone would have it. A screen adds its heading and its own messages.
    pub(crate) fn page(&self, keys: &Keys<S::Command>, theme: &Theme) -> BoardPage<'_> {
        let entry = &self.controller.entry;
        let mut board = match self.session().in_view() {
            Some((tree, node)) => Board::at(tree, node, self.bottom()),
            None => Board::of_pieces(|_| None, self.bottom()),
        };
        if self.may_move() {
            self.input.mark(&mut board, entry);
        }
        let mut messages = self.messages.clone();
        let premove =
            entry.premove().map(|it| format!("Premove: {it}. Esc or a click cancels it."));
        messages.extend(premove.map(|text| Message(Tone::Important, text)));
        let styles = theme.styles();
        let footer = match &self.popup {
            Some((popup, _)) => popup.keymap().footer(styles),
            None if self.input.wants_every_key() || self.is_pointing() => {
                self.input.footer_keys(entry).footer(styles)
            }
            None => keys.keymap().footer(styles),
        };
        let has_prompt = keys.mode != KeyMode::Reading || self.input.is_typing();
        BoardPage {
            heading: None,
            board,
            white_share: None,
            messages,
            prompt: (has_prompt && self.popup.is_none()).then_some(("", &self.input.typed)),
            footer,
            widest_panel: USUAL_PANEL,
        }
    }

    /// Draws whatever lies over the page.
    pub(crate) fn draw_popups(&mut self, frame: &mut Frame, areas: PageAreas, theme: &Theme) {
        self.input.draw_promotion(frame, areas.board, theme);
        if let Some((popup, _)) = &mut self.popup {
            popup.draw(frame, frame.area(), theme.styles());
        }
    }

    fn read_popup(
        &mut self,
        input: &Input,
        keys: &Keys<S::Command>,
        context: &mut Context,
    ) -> Option<Command<S::Command>> {
        let answer = self.popup.as_mut()?.0.update(input)?;
        let (_, consequence) = self.popup.take()?;
        let is_dismissed = answer == Answer::Dismissed;
        let typed = if let Input::Key(key) = input { key.code.as_char() } else { None };
        let command = consequence(answer, typed);
        // Whoever starts typing a move has read enough, and should lose no letter.
        if command.is_none() && is_dismissed && keys.mode != KeyMode::Reading && starts_text(input)
        {
            return self.read_board(input, keys, context);
        }
        command
    }

    fn read_board(
        &mut self,
        input: &Input,
        keys: &Keys<S::Command>,
        context: &mut Context,
    ) -> Option<Command<S::Command>> {
        let shortcut = match *input {
            _ if self.input.is_promoting() => None,
            Input::Key(key) => self.shortcut(key, keys),
            Input::Wheel(..0) => Some(Command::Board(BoardCommand::Step(Step::Back(1)))),
            Input::Wheel(_) => Some(Command::Board(BoardCommand::Step(Step::Forward(1)))),
            Input::Press { target: Some(Target::Move(node)), .. } => {
                Some(Command::Board(BoardCommand::Step(Step::To(node))))
            }
            _ => None,
        };
        let ends_answers = match input {
            Input::Key(key) => matches!(key.code, KeyCode::Enter | KeyCode::Esc),
            _ => matches!(input, Input::Press { .. }),
        };
        if shortcut.is_some() || ends_answers {
            self.messages.clear();
        }
        if shortcut.is_some() || !self.is_for_move_input(input, keys.mode) {
            return shortcut;
        }
        let bottom = self.bottom();
        match self.input.update(input, &mut self.controller.entry, bottom)? {
            Submission::Touch(entered) => self.controller.read_move(entered),
            Submission::Line(line) => {
                let typed = line.trim_start_matches(':');
                if self.is_typed_stale && self.controller.can_only_be_move(typed) {
                    self.is_typed_stale = false;
                    self.set_typed(&line);
                    let advice = "A move was taken back while you typed. Enter plays yours anyway.";
                    self.show(Reply::Warning(advice.to_owned()));
                    return None;
                }
                let command = if self.session().commands().takes_text(typed) {
                    self.controller.read_line(typed, context)
                } else {
                    self.controller.read_line(&on_one_line(typed), context)
                };
                self.sent_line = Some(line);
                command
            }
        }
    }

    /// The command of `key`, unless the move or the line under way has a use for it.
    fn shortcut(&mut self, key: KeyEvent, keys: &Keys<S::Command>) -> Option<Command<S::Command>> {
        let is_taken = if self.input.is_typing() {
            !matches!(key.code, KeyCode::Tab | KeyCode::F(_) | KeyCode::PageUp | KeyCode::PageDown)
        } else if key.code == KeyCode::Esc && self.controller.entry.premove().is_some() {
            true
        } else {
            let asks_for_cursor = key.modifiers == KeyModifiers::SHIFT && self.may_move();
            (asks_for_cursor || self.is_pointing())
                && self.input.is_pointing_key(key, &self.controller.entry)
        };
        if is_taken { None } else { keys.keymap().command(key) }
    }

    /// Whether an input that is no shortcut goes to the move input. Where letters are keys, only
    /// what cannot be one starts a line: a move's number, or a piece's capital.
    fn is_for_move_input(&mut self, input: &Input, mode: KeyMode) -> bool {
        let Input::Key(key) = *input else { return true };
        if mode == KeyMode::Playing || self.input.wants_every_key() {
            return true;
        }
        match key.code.as_char() {
            None => self.may_move() && (self.is_pointing() || key.modifiers == KeyModifiers::SHIFT),
            Some(_) if mode != KeyMode::Reading => true,
            Some('0'..='9' | 'K' | 'Q' | 'R' | 'B' | 'N' | 'O') if self.may_move() => true,
            Some(_) => {
                let advice = "Press ? for the keys, or : to type a command.";
                self.messages = vec![Message(Tone::Plain, advice.to_owned())];
                false
            }
        }
    }

    fn may_move(&self) -> bool {
        self.controller.ensure_may_enter().is_ok()
    }

    fn toggle_cursor(&mut self) {
        if let Err(reason) = self.controller.ensure_may_enter() {
            self.show(Reply::Refusal(reason.to_string()));
        } else if self.input.pointer.cursor.take().is_none() {
            self.input.pointer.move_cursor(0, 0, self.controller.bottom(), &self.controller.entry);
        }
    }

    /// Shows the controller's replies, and follows its move entry.
    fn refresh(&mut self, theme: &Theme) {
        for reply in self.controller.take_replies() {
            if matches!(reply, Reply::Refusal(_))
                && let Some(line) = self.sent_line.take()
            {
                // A line that only came too early need not be typed again either.
                let is_early = self.session().is_busy() && !self.controller.entry.is_ahead();
                if line.len() > LONGEST_SLIP || is_early {
                    self.set_typed(&line);
                }
            }
            self.show(reply);
        }
        self.is_typed_stale &= self.input.is_typing();
        self.input.follow(&self.controller.entry, theme);
    }
}

impl<S: Session> std::fmt::Debug for BoardPane<S> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("BoardPane")
            .field("messages", &self.messages)
            .finish_non_exhaustive()
    }
}
