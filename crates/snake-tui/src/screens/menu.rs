//! The menu, which leads to every mode and screen.

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span, Text};
use snake_core::{Direction, Level, Rival, TableId, campaign};
use tui_kit::{Charset, text};

use super::{Context, Route, Screen, cycle};
use crate::narration::{self, count};
use crate::session::Mode;
use crate::storage::{PutAsideRun, ScoreChange};
use crate::widgets::keys::{Command, Input, KeyHint, Keymap};
use crate::widgets::layout::{self, Layout};
use crate::widgets::theme::Theme;

const WIDTH: u16 = 62;
const LABEL_WIDTH: usize = 13;
const LOGO: [&str; 3] =
    ["█▀▀▀ █▄  █ ▄▀▀▄ █ ▄▀ █▀▀▀", "▀▀▀█ █ ▀▄█ █▀▀█ █▀▄  █▀▀ ", "▀▀▀▀ ▀   ▀ ▀  ▀ ▀  ▀ ▀▀▀▀"];
const ASCII_LOGO: [&str; 3] = ["", "S N A K E", ""];
/// The logo, with a row above and below.
const BANNER_HEIGHT: u16 = LOGO.len() as u16 + 2;
const OPPONENTS: [Option<Rival>; 4] =
    [Some(Rival::Easy), Some(Rival::Normal), Some(Rival::Hard), None];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Continue,
    Classic,
    Campaign,
    Arcade,
    Duel,
    Daily,
    Ghost,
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
    (Item::Ghost, "Ghost"),
    (Item::OwnLevels, "Your levels"),
    (Item::Autopilot, "Autopilot"),
    (Item::Scores, "Scores"),
    (Item::Settings, "Settings"),
    (Item::Quit, "Quit"),
];

#[derive(Debug)]
pub(crate) struct MenuScreen {
    selected: Item,
    /// An index of [`OPPONENTS`].
    opponent: usize,
    /// An index of the put-aside runs.
    run: usize,
    /// Whether it has asked if the put-aside run is to end.
    is_confirming: bool,
}

impl MenuScreen {
    pub(crate) fn new(context: &mut Context) -> Self {
        context.profile.refresh();
        Self { selected: items(context)[0].0, opponent: 1, run: 0, is_confirming: false }
    }

    fn put_aside<'a>(&self, context: &'a Context) -> Option<&'a PutAsideRun> {
        let runs = context.profile.scores().put_aside();
        runs.get(self.run).or(runs.first())
    }

    fn index(&self, context: &Context) -> usize {
        items(context).iter().position(|&(item, _)| item == self.selected).unwrap_or(0)
    }

    fn go(&mut self, way: Direction, context: &Context) {
        let (items, runs) = (items(context), context.profile.scores().put_aside().len());
        let forward = matches!(way, Direction::Down | Direction::Right);
        match (way, self.selected) {
            (Direction::Up | Direction::Down, _) => {
                self.selected = items[cycle(self.index(context), forward, items.len())].0;
            }
            (_, Item::Duel) => self.opponent = cycle(self.opponent, forward, OPPONENTS.len()),
            (_, Item::Continue) => self.run = cycle(self.run, forward, runs),
            _ => {}
        }
    }

    fn route(&self, item: Item, context: &Context) -> Option<Route> {
        Some(match item {
            Item::Continue => Route::Resume(self.put_aside(context)?.run),
            Item::Classic => Route::Play(Mode::Classic),
            Item::Campaign => Route::Campaign(None),
            Item::Arcade => Route::Play(Mode::Arcade),
            Item::Duel => Route::Play(Mode::Duel(OPPONENTS[self.opponent])),
            Item::Daily => Route::Play(Mode::Daily),
            Item::Ghost => Route::Ghosts,
            Item::OwnLevels => Route::OwnLevels,
            Item::Autopilot => Route::Autopilot,
            Item::Scores => Route::Scores(context.first_table(), 1),
            Item::Settings => Route::Settings,
            Item::Quit => Route::Quit,
        })
    }

    fn description(&self, item: Item, theme: Theme, context: &Context) -> String {
        let profile = &context.profile;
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
                let (levels, stars) = (campaign::levels().len(), profile.progress().total_stars());
                format!(
                    "{levels} levels: {stars} of {} stars",
                    levels * usize::from(Level::MAX_STARS)
                )
            }
            Item::Arcade => "Bonus food, a multiplier and a dash".to_owned(),
            Item::Duel => theme.adjustable(&match OPPONENTS[self.opponent] {
                Some(rival) => format!("Against the {rival} rival"),
                None => "Against a friend at this keyboard".to_owned(),
            }),
            Item::Daily => {
                let is_played =
                    !profile.scores().table(&TableId::Daily(profile.daily())).is_empty();
                match (profile.streak(profile.daily()), is_played) {
                    (0, _) => "The same board for everyone today".to_owned(),
                    (days, true) => format!("Played today: a streak of {}", count(days, "day")),
                    (days, false) => {
                        format!("Play today to keep a streak of {}", count(days, "day"))
                    }
                }
            }
            Item::Ghost => "Race the replay of any score".to_owned(),
            Item::OwnLevels => "Mazes that you draw in a text file".to_owned(),
            Item::Autopilot => "Watch the computer fill a board".to_owned(),
            Item::Scores | Item::Settings | Item::Quit => String::new(),
        }
    }
}

/// The items on offer, with their labels.
fn items(context: &Context) -> &'static [(Item, &'static str)] {
    &ITEMS[usize::from(context.profile.scores().put_aside().is_empty())..]
}

impl Screen for MenuScreen {
    fn update(&mut self, input: Input, _now: Instant, context: &mut Context) -> Option<Route> {
        let Input::Command(command) = input else { return None };
        if std::mem::take(&mut self.is_confirming) {
            let run = self.put_aside(context).filter(|_| command == Command::Yes)?.run;
            context.profile.change_scores([ScoreChange::EndRun(run)]);
            self.run = 0;
            return None;
        }
        self.selected = items(context)[self.index(context)].0;
        match command {
            Command::Go(way) => self.go(way, context),
            Command::Remove => self.is_confirming = self.selected == Item::Continue,
            Command::Accept => return self.route(self.selected, context),
            Command::Resume => return self.route(Item::Continue, context),
            Command::ShowScores => return self.route(Item::Scores, context),
            Command::ShowSettings => return Some(Route::Settings),
            Command::Back => return Some(Route::Back),
            Command::Quit => return Some(Route::Quit),
            _ => {}
        }
        None
    }

    fn keymap(&self) -> Keymap {
        Keymap::Menu
    }

    fn body_size(&self, context: &Context) -> Size {
        layout::flexible(
            Size::new(WIDTH, items(context).len() as u16 + BANNER_HEIGHT + 3),
            context.window,
        )
    }

    fn hints(&self, context: &Context) -> Vec<KeyHint> {
        if self.is_confirming {
            return vec![("y", "end it"), ("n", "keep it")];
        }
        let own = match items(context)[self.index(context)].0 {
            Item::Continue => Some(("x", "end the run")),
            Item::Duel => Some(("Left/Right", "opponent")),
            _ => None,
        };
        [("Up/Down", "choose"), ("Enter", "go")]
            .into_iter()
            .chain(own)
            .chain([("q", "quit"), ("Esc", "back")])
            .collect()
    }

    fn status(&self, _context: &Context) -> Option<String> {
        self.is_confirming.then(|| "End this run? A score that it has stays".to_owned())
    }

    fn view(&self, frame: &mut Frame, layout: &Layout, context: &Context) {
        let (theme, items) = (layout.theme, items(context));
        let block = theme.panel("Menu");
        let mut area = block.inner(layout.body);
        frame.render_widget(block, layout.body);
        if area.height >= items.len() as u16 + BANNER_HEIGHT {
            let logo = if theme.charset == Charset::Ascii { ASCII_LOGO } else { LOGO };
            let logo = Text::from_iter(logo).style(theme.accent()).centered();
            frame.render_widget(logo, Rect { y: area.y + 1, height: LOGO.len() as u16, ..area });
            area = Rect { y: area.y + BANNER_HEIGHT, ..area }.intersection(area);
        }
        let room = usize::from(area.width) - LABEL_WIDTH - 3;
        let rows = items.iter().map(|&(item, label)| {
            let description =
                text::fit(&self.description(item, theme, context), room, theme.charset);
            Line::from_iter([
                format!("  {label:<LABEL_WIDTH$}").into(),
                Span::styled(description, theme.muted()),
            ])
        });
        layout::list(frame, area, rows.collect(), self.index(context), theme);
    }
}
