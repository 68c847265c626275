//! The menu, which leads to every mode and screen.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::text::Text;
use snake_core::{Rival, campaign};
use tui_kit::widgets::{Answer, Menu, MenuItem, Motion, Popup, Selection, cycle};
use tui_kit::{Binding, Charset, Keymap};

use super::destination::{Destination, Route};
use super::keys;
use super::page::{KeyUse, Page};
use super::shared::{Context, Input};
use crate::narration::{self, count};
use crate::session::Mode;
use crate::storage::{CampaignProgress, PutAsideRun, ScoreChange};
use crate::widgets::layout::{self, Layout};
use crate::widgets::theme::Theme;

const WIDTH: u16 = 66;
const LOGO: [&str; 3] =
    ["█▀▀▀ █▄  █ ▄▀▀▄ █ ▄▀ █▀▀▀", "▀▀▀█ █ ▀▄█ █▀▀█ █▀▄  █▀▀ ", "▀▀▀▀ ▀   ▀ ▀  ▀ ▀  ▀ ▀▀▀▀"];
const ASCII_LOGO: [&str; 3] = ["", "S N A K E", ""];
/// The logo, with a row above and below.
const BANNER_HEIGHT: u16 = LOGO.len() as u16 + 2;
const OPPONENTS: [Option<Rival>; 4] =
    [Some(Rival::Easy), Some(Rival::Normal), Some(Rival::Hard), None];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Continue,
    Classic,
    Campaign,
    Arcade,
    Duel,
    Daily,
    Calendar,
    OwnLevels,
    Autopilot,
    Scores,
    Settings,
    Quit,
}

const ITEMS: [(Item, &str); 12] = [
    (Item::Continue, "Continue"),
    (Item::Classic, "Classic"),
    (Item::Campaign, "Campaign"),
    (Item::Arcade, "Arcade"),
    (Item::Duel, "Duel"),
    (Item::Daily, "Daily board"),
    (Item::Calendar, "Calendar"),
    (Item::OwnLevels, "Your levels"),
    (Item::Autopilot, "Autopilot"),
    (Item::Scores, "Scores"),
    (Item::Settings, "Settings"),
    (Item::Quit, "Quit"),
];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Command {
    Select(isize),
    /// To another opponent, or another put-aside run.
    Change(isize),
    Open(Item),
    EndRun,
    Back,
}

#[derive(Debug)]
pub(crate) struct MenuScreen {
    items: Vec<(Item, &'static str)>,
    selection: Selection,
    /// An index of [`OPPONENTS`].
    opponent: usize,
    /// An index of the put-aside runs.
    run: usize,
    /// Whether the put-aside run with this id is to end.
    question: Option<(Popup, u64)>,
}

impl MenuScreen {
    pub(crate) fn new(context: &mut Context) -> Self {
        context.app.profile.refresh();
        let selection = Selection::wrapping();
        Self { items: items(context), selection, opponent: 1, run: 0, question: None }
    }

    fn selected(&self) -> Item {
        self.items[self.selection.index()].0
    }

    fn put_aside<'a>(&self, context: &'a Context) -> Option<&'a PutAsideRun> {
        let runs = context.app.profile.scores().put_aside();
        runs.get(self.run).or(runs.first())
    }

    /// Continue comes and goes with the put-aside runs, which other windows change too.
    fn refresh_items(&mut self, context: &Context) {
        let selected = self.selected();
        self.items = items(context);
        let index = self.items.iter().position(|&(item, _)| item == selected);
        self.selection.select(index.unwrap_or(0));
    }

    fn open(&self, item: Item, context: &Context) -> Route {
        let destination = match item {
            Item::Continue => {
                let Some(stored) = self.put_aside(context) else { return Route::Stay };
                Destination::Resume(stored.run)
            }
            Item::Classic => Destination::Play(Mode::Classic),
            Item::Campaign => Destination::Campaign,
            Item::Arcade => Destination::Play(Mode::Arcade),
            Item::Duel => Destination::Play(Mode::Duel(OPPONENTS[self.opponent])),
            Item::Daily => Destination::Play(Mode::Daily),
            Item::Calendar => Destination::Calendar(context.app.profile.daily()),
            Item::OwnLevels => Destination::OwnLevels,
            Item::Autopilot => Destination::Autopilot,
            Item::Scores => Destination::Scores(context.app.first_table(context.window), 1),
            Item::Settings => Destination::Settings,
            Item::Quit => return Route::Quit,
        };
        destination.route()
    }

    fn description(&self, item: Item, theme: Theme, context: &Context) -> String {
        let profile = &context.app.profile;
        match item {
            Item::Continue => {
                let title =
                    self.put_aside(context).map(narration::put_aside_title).unwrap_or_default();
                if profile.scores().put_aside().len() > 1 {
                    theme.adjustable(&title)
                } else {
                    title
                }
            }
            Item::Classic => "Eat and grow until the board is full".to_owned(),
            Item::Campaign => {
                let levels = campaign::levels().len();
                let stars = profile.progress().total_stars();
                let most = CampaignProgress::most_stars();
                format!("{levels} levels: {stars} of {most} stars")
            }
            Item::Arcade => "Bonus food, a multiplier and a dash".to_owned(),
            Item::Duel => {
                let rival = OPPONENTS[self.opponent];
                let opponent = narration::opponent(rival);
                let matches = profile.scores().matches(rival);
                theme.adjustable(&match rival {
                    _ if !matches.is_empty() => {
                        format!("With {opponent}: {}", narration::tally(rival, &matches))
                    }
                    Some(_) => format!("With {opponent}"),
                    None => format!("With {opponent} at this keyboard"),
                })
            }
            Item::Daily => {
                let is_played = profile.scores().daily().result(profile.daily()).is_some();
                match (profile.streak(profile.daily()), is_played) {
                    (0, _) => "The same board for everyone today".to_owned(),
                    (days, true) => format!("Played today: a streak of {}", count(days, "day")),
                    (days, false) => {
                        format!("Play today to keep a streak of {}", count(days, "day"))
                    }
                }
            }
            Item::Calendar => "Your result on each daily board".to_owned(),
            Item::OwnLevels => "Mazes that you draw in a text file".to_owned(),
            Item::Autopilot => "Watch the computer fill a board".to_owned(),
            Item::Scores | Item::Settings | Item::Quit => String::new(),
        }
    }
}

/// The items on offer, with their labels.
fn items(context: &Context) -> Vec<(Item, &'static str)> {
    let scores = context.app.profile.scores();
    let is_of_use = |&(item, _): &(Item, &str)| match item {
        Item::Continue => !scores.put_aside().is_empty(),
        Item::Calendar => scores.daily().results().next().is_some(),
        _ => true,
    };
    ITEMS.into_iter().filter(is_of_use).collect()
}

impl Page for MenuScreen {
    type Command = Command;

    fn keymap(&self, _context: &Context) -> Keymap<Command> {
        if let Some((popup, _)) = &self.question {
            return Keymap::default().showing(popup.keymap());
        }
        let selected = self.selected();
        Keymap::from([
            keys::vertical(Command::Select).footer("choose").help("choose"),
            Binding::new("Enter Space", Command::Open(selected)).footer("go").help("go there"),
            keys::horizontal(Command::Change)
                .footer_if(selected == Item::Duel, "opponent")
                .help("another rival or run"),
            Binding::new("x Del", Command::EndRun)
                .when(selected == Item::Continue)
                .footer("end the run")
                .help("end a put-aside run"),
            Binding::new("c", Command::Open(Item::Continue))
                .and("t", Command::Open(Item::Scores))
                .and("o", Command::Open(Item::Settings))
                .help("continue, scores, settings"),
            Binding::new("Esc m", Command::Back).footer("back").help("go back").pinned(),
            Binding::new("q", Command::Open(Item::Quit)).footer("quit").help("quit"),
        ])
    }

    fn execute(&mut self, command: Command, context: &mut Context) -> Route {
        let run_count = context.app.profile.scores().put_aside().len();
        match command {
            Command::Select(step) => self.selection.go(Motion::Rows(step), self.items.len()),
            Command::Change(step) => match self.selected() {
                Item::Duel => self.opponent = cycle(self.opponent, step, OPPONENTS.len()),
                Item::Continue => self.run = cycle(self.run, step, run_count),
                _ => {}
            },
            Command::Open(item) => return self.open(item, context),
            Command::EndRun => {
                let popup = Popup::confirmation("End this run?", "A score that it has stays.");
                self.question = self.put_aside(context).map(|stored| (popup, stored.run));
            }
            Command::Back => return Route::Back,
        }
        Route::Stay
    }

    fn update(&mut self, input: &Input, context: &mut Context) -> Route {
        self.refresh_items(context);
        if let Some((popup, run)) = &mut self.question {
            let Some(answer) = popup.update(input) else { return Route::Stay };
            if answer == Answer::Confirmed {
                context.app.profile.change_scores([ScoreChange::EndRun(*run)]);
                self.run = 0;
            }
            self.question = None;
        } else if self.selection.update(input, self.items.len()).is_some() {
            return self.open(self.selected(), context);
        }
        Route::Stay
    }

    fn key_use(&self) -> KeyUse {
        if self.question.is_some() { KeyUse::Answer } else { KeyUse::Commands }
    }

    fn body_size(&self, context: &Context) -> Size {
        let height = self.items.len() as u16 + BANNER_HEIGHT + 3;
        layout::flexible(Size::new(WIDTH, height), context.window)
    }

    fn view(&mut self, frame: &mut Frame, layout: &Layout, context: &Context) {
        let theme = layout.theme;
        layout.notice(frame);
        frame.render_widget(theme.panel("Menu"), layout.body);
        let mut area = layout.body.inner(Margin::new(2, 1));
        if area.height >= self.items.len() as u16 + BANNER_HEIGHT {
            let logo = if theme.charset == Charset::Ascii { ASCII_LOGO } else { LOGO };
            let logo = Text::from_iter(logo).style(theme.accent()).centered();
            frame.render_widget(logo, Rect { y: area.y + 1, height: LOGO.len() as u16, ..area });
            area = Rect { y: area.y + BANNER_HEIGHT, ..area }.intersection(area);
        }
        let row =
            |&(item, label)| MenuItem::new(label).aside(self.description(item, theme, context));
        let menu = Menu::new(self.items.iter().map(row), theme.styles());
        frame.render_stateful_widget(menu, area, &mut self.selection);
        if let Some((popup, _)) = &mut self.question {
            layout.popup(frame, popup, self.selection.selected_area());
        }
    }
}
