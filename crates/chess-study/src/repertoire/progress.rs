//! What a player has learnt of their repertoire.
//!
//! It belongs to positions, and names no file or chapter, so it outlasts any edit. The player is to
//! move in each of them, so one record serves both colours.

use std::collections::BTreeMap;

use chess_core::Position;

use crate::scheduler::{Helping, Schedule};
use crate::stable_hash::position_key;

/// Tells a position from any other. It is stored, so it never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProgressKey(pub u64);

impl ProgressKey {
    /// The key of `position`, whatever its move counters say.
    pub fn of(position: &Position) -> Self {
        Self(position_key(position))
    }
}

/// When each move that a player has met comes back.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// By the position that the move is played in. A move that has none is new.
    pub schedules: BTreeMap<ProgressKey, Schedule>,
    /// How many new moves have been tried lately.
    pub helping: Helping,
}

impl Progress {
    /// Counts an answer in the drill.
    pub fn record(&mut self, key: ProgressKey, is_right: bool, now: i64) {
        let schedule = self.schedules.entry(key).or_insert_with(|| {
            self.helping.take_one(now);
            Schedule::due_at(now)
        });
        schedule.record(is_right, now);
    }

    /// Makes a move that was forgotten in a game due at once.
    pub fn lapse(&mut self, key: ProgressKey, now: i64) {
        self.schedules.insert(key, Schedule::due_at(now));
    }
}
