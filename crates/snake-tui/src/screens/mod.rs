//! The screens. Each is state, an update that changes it, and a view that only draws it. One leaves
//! by returning a [`Route`], and never imports another.

pub(crate) mod levels;
pub(crate) mod menu;
pub(crate) mod play;
pub(crate) mod scores;
pub(crate) mod settings;
pub(crate) mod watch;

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::Size;
use snake_core::{GameEntry, KeptReplay, Replay, Ruleset, TableId};

use crate::session::{Mode, Profile};
use crate::widgets::board;
use crate::widgets::keys::{Input, KeyHint, Keymap};
use crate::widgets::layout::{self, Layout, Notice};

/// Where to go next.
#[derive(Clone, Debug)]
pub(crate) enum Route {
    /// To the screen that opened this one, or out of the program if there is none.
    Back,
    Quit,
    /// A new game, in the place of the one that is waiting.
    Play(Mode),
    /// The put-aside run with this id, likewise.
    Resume(u64),
    Menu,
    /// With this level selected, or else the next to clear.
    Campaign(Option<usize>),
    OwnLevels,
    /// With this table open and that rank selected.
    Scores(TableId, usize),
    /// The scores, as a list of ghosts to race.
    Ghosts,
    Settings,
    /// A replay that has been verified.
    Watch(Box<Replay>),
    Autopilot,
}

pub(crate) trait Screen {
    fn update(&mut self, input: Input, now: Instant, context: &mut Context) -> Option<Route>;

    fn keymap(&self) -> Keymap;

    /// The room that it takes between the header and the footer.
    fn body_size(&self, context: &Context) -> Size;

    /// The keys for the footer, of which the last ones but one are dropped in a narrow window.
    fn hints(&self, context: &Context) -> Vec<KeyHint>;

    fn view(&self, frame: &mut Frame, layout: &Layout, context: &Context);

    /// When it next needs [`Input::Time`].
    fn deadline(&self) -> Option<Instant> {
        None
    }

    /// A line to show while there is no other notice.
    fn status(&self, _context: &Context) -> Option<String> {
        None
    }

    /// Whether keys may still be arriving that were meant for a snake now dead.
    fn is_settling(&self) -> bool {
        false
    }
}

/// What all screens share.
#[derive(Debug)]
pub(crate) struct Context {
    pub(crate) profile: Profile,
    pub(crate) window: Size,
    /// It goes at the next key.
    pub(crate) notice: Option<Notice>,
    /// The result of a daily board played in this launch, to be printed when the screen is gone.
    pub(crate) share_line: Option<String>,
}

impl Context {
    /// The largest board that the window can show.
    pub(crate) fn fitting_size(&self) -> snake_core::Size {
        board::largest_within(layout::room_in(self.window))
    }

    /// The classic table of the player's settings if it has scores, or else the first that has.
    pub(crate) fn first_table(&self) -> TableId {
        let own = TableId::Classic(self.profile.preferences().settings(self.fitting_size()).into());
        let scores = self.profile.scores();
        let other = scores.tables().next().filter(|_| scores.table(&own).is_empty());
        other.map_or(own, |(table, _)| table.clone())
    }

    /// Shows a line of news, unless a warning is showing.
    pub(crate) fn remark(&mut self, message: impl Into<String>) {
        if !matches!(self.notice, Some(Notice::Warning(_))) {
            self.notice = Some(Notice::Remark(message.into()));
        }
    }

    /// The way to a race with `replay`, or a remark on why there is none.
    pub(crate) fn race(&mut self, replay: Replay, table: &TableId) -> Option<Route> {
        if matches!(replay.ruleset(), Ruleset::Duel(_)) {
            self.remark("A duel has two snakes already, so it has no ghost");
            return None;
        }
        Some(Route::Play(Mode::Ghost(Box::new(replay), table.clone())))
    }

    /// The entry's replay if it is true, or else a notice of why not.
    pub(crate) fn verified_replay(&mut self, entry: &GameEntry) -> Option<Replay> {
        let reason = match entry.replay() {
            KeptReplay::Whole(replay) => match replay.verify() {
                Ok(()) => return Some(replay.clone()),
                Err(error) => format!("Cannot show it: {error}"),
            },
            KeptReplay::Damaged(_) => {
                "This replay is damaged; its text is kept in the score file".into()
            }
            KeptReplay::Missing => "This game has no replay".into(),
        };
        self.remark(reason);
        None
    }
}

/// The index one step `forward` or back from `index`, going round a list of `length` items.
fn cycle(index: usize, forward: bool, length: usize) -> usize {
    (index + if forward { 1 } else { length.max(1) - 1 }) % length.max(1)
}
