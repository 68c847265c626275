//! Where a screen can lead.

use snake_core::{Daily, TableId};

use crate::session::{Mode, PastGame};

pub(crate) type Route = tui_kit::Route<Destination>;

/// A screen, by what it is to show.
#[derive(Clone, Debug)]
pub(crate) enum Destination {
    /// A new game.
    Play(Mode),
    /// The put-aside run with this id.
    Resume(u64),
    Menu,
    /// The campaign as the menu opens it, at the next level to clear.
    Campaign,
    /// The campaign as one of its games opens it, at the level with this number.
    CampaignAt(usize),
    /// The end of the campaign.
    Finale,
    OwnLevels,
    /// The scores, with this table open and that rank selected.
    Scores(TableId, usize),
    /// The daily history, at this day.
    Calendar(Daily),
    Settings,
    Watch(Box<PastGame>),
    Autopilot,
}

impl Destination {
    /// The way there from any screen.
    ///
    /// A game is always the lowest screen, and waits there under the others until a new game takes
    /// its place. The menu is always directly over it.
    pub(super) fn route(self) -> Route {
        match self {
            Self::Play(_) | Self::Resume(_) => Route::Unwind { keep: 0, then: self },
            Self::Menu => Route::Unwind { keep: 1, then: self },
            _ => Route::Open(self),
        }
    }
}
