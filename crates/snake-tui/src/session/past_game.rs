//! A game that can be watched or raced.

use snake_core::{Replay, TableId};

use super::profile::Profile;

/// A replay that has been verified, and what it does not say of itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PastGame {
    pub(crate) replay: Replay,
    /// The table that it was played for, and that a race with it is for.
    pub(crate) table: TableId,
    pub(crate) is_practice: bool,
}

impl PastGame {
    /// A `replay` from a file, which is practice if the player's own scores have it as that.
    pub(crate) fn look_up(replay: Replay, table: TableId, profile: &Profile) -> Self {
        let mut entries = profile.scores().tables().flat_map(|(_, scoreboard)| scoreboard.ranked());
        let is_practice =
            entries.any(|(_, entry)| entry.is_practice() && entry.replay() == Ok(&replay));
        Self { replay, table, is_practice }
    }
}
