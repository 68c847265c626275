//! Keeping a script's moves out of positions that they were not written for.
//!
//! A script cannot see the board. Once the game has gone another way than it expects, its next move
//! is not sent, and it is stopped.

use chess_core::Move;

use super::mirror::Mirror;
use crate::words;

/// How a game differs from what its script takes to have happened.
#[derive(Debug, Default)]
pub(super) struct Script {
    /// It has written a move that could not be played.
    pub(super) has_misplayed: bool,
    /// It has asked for a takeback, which has not come.
    pub(super) awaits_takeback: bool,
    /// It has gone on to its next move all the same.
    pub(super) is_astray: bool,
}

impl Script {
    /// What has not happened that would have to, before `chosen` is played.
    pub(super) fn missing_before(&self, chosen: Move, mirror: &Mirror) -> Option<String> {
        if self.has_misplayed {
            return Some("an earlier move was not played".to_owned());
        }
        if self.awaits_takeback {
            return Some("the takeback was not granted".to_owned());
        }
        let retracted = mirror.retracted()?;
        if mirror.tree.move_to(retracted) == Some(chosen) {
            return None;
        }
        Some(format!("{} was not played", words::move_at(&mirror.tree, retracted)?))
    }
}
