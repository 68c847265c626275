//! What all screens share.

use std::convert::Infallible;

use ratatui::layout::Size;
use snake_core::{GameEntry, NoReplay, Ruleset, TableId};
use tui_kit::{App, Charset, ColorDepth};

use super::destination::{Destination, Route};
use crate::session::{Mode, PastGame, Profile};
use crate::widgets::board;
use crate::widgets::layout::{self, Notice};
use crate::widgets::theme::Theme;

pub(crate) type Context = tui_kit::Context<Shared>;
pub(crate) type Input = tui_kit::Input<Infallible>;
pub(crate) type Hotspots = tui_kit::Hotspots<Infallible>;

/// The player's files, what the terminal can show, and the news.
#[derive(Debug)]
pub(crate) struct Shared {
    pub(crate) profile: Profile,
    pub(crate) depth: ColorDepth,
    charset: Charset,
    /// It goes at the next key.
    pub(super) notice: Option<Notice>,
    /// What became of the run on a screen that has closed, until the player is told.
    pub(crate) closing_news: Option<String>,
    /// The result of a daily board played in this launch, to be printed when the screen is gone.
    pub(crate) share_line: Option<String>,
}

impl App for Shared {
    type Destination = Destination;
    /// Only footers and lists can be clicked.
    type Target = Infallible;

    fn tick(context: &mut Context) {
        Self::report_warnings(context);
    }
}

impl Shared {
    pub(crate) fn new(profile: Profile, depth: ColorDepth, charset: Charset) -> Self {
        Self { profile, depth, charset, notice: None, closing_news: None, share_line: None }
    }

    /// Shows a line of news, unless a warning is showing.
    pub(crate) fn remark(&mut self, message: impl Into<String>) {
        if !matches!(self.notice, Some(Notice::Warning(_))) {
            self.notice = Some(Notice::Remark(message.into()));
        }
    }

    pub(crate) fn report_warnings(context: &mut Context) {
        for message in context.app.profile.take_warnings() {
            Self::warn(context, message);
        }
    }

    /// Shows a warning now, and again in full when the screen is gone.
    pub(super) fn warn(context: &mut Context, message: String) {
        if !context.exit_messages.contains(&message) {
            context.exit_messages.push(message.clone());
        }
        context.app.notice = Some(Notice::Warning(message));
    }

    pub(super) fn theme(&self) -> Theme {
        let preferences = self.profile.preferences();
        let charset = if preferences.ascii { Charset::Ascii } else { self.charset };
        Theme { depth: self.depth, charset, shade: preferences.shade }
    }

    /// The classic table of the player's settings if it has scores, or else the first that has.
    pub(super) fn first_table(&self, window: Size) -> TableId {
        let settings = self.profile.preferences().settings(fitting_size(window));
        let own = TableId::Classic(settings.into());
        let scores = self.profile.scores();
        match scores.tables().find(|(table, _)| !matches!(table, TableId::Daily(_))) {
            Some((other, _)) if scores.table(&own).is_empty() => other.clone(),
            _ => own,
        }
    }

    /// The way to a race with `game`. If there is none, a remark says why.
    pub(super) fn race(&mut self, game: PastGame) -> Route {
        if matches!(game.replay.ruleset(), Ruleset::Duel(_)) {
            self.remark("A duel has two snakes already, so it has no ghost");
            return Route::Stay;
        }
        Destination::Play(Mode::Ghost(Box::new(game))).route()
    }

    /// The game of an `entry` in `table`, if its replay verifies. If not, a remark says why.
    pub(super) fn verified_game(&mut self, table: &TableId, entry: &GameEntry) -> Option<PastGame> {
        let reason = match entry.replay() {
            Ok(replay) => match replay.verify() {
                Ok(()) => {
                    return Some(PastGame {
                        replay: replay.clone(),
                        table: table.clone(),
                        is_practice: entry.is_practice(),
                    });
                }
                Err(error) => format!("Cannot show it: {error}"),
            },
            Err(NoReplay::Damaged) => {
                "This replay is damaged; its text is kept in the score file".into()
            }
            Err(NoReplay::Missing) => "This game has no replay".into(),
        };
        self.remark(reason);
        None
    }
}

/// The largest board that `window` can show.
pub(super) fn fitting_size(window: Size) -> snake_core::Size {
    board::largest_within(layout::room_in(window))
}
