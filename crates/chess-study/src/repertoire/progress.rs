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

/// How far a move has been learnt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// It has never been asked.
    New,
    /// Its time has come, or it was missed last.
    Due,
    /// It was known, and is not due again yet.
    Learnt,
}

/// How many moves are at each [`Stage`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StageCounts {
    /// Known, and not due again yet.
    pub learnt: usize,
    /// To be asked now.
    pub due: usize,
    /// Never asked.
    pub new: usize,
}

impl StageCounts {
    /// Counts one more move.
    pub fn count(&mut self, stage: Stage) {
        match stage {
            Stage::New => self.new += 1,
            Stage::Due => self.due += 1,
            Stage::Learnt => self.learnt += 1,
        }
    }

    /// How many moves there are.
    pub fn total(self) -> usize {
        self.learnt + self.due + self.new
    }
}

impl Progress {
    /// How far the move in a position has been learnt at `now`.
    pub fn stage(&self, key: ProgressKey, now: i64) -> Stage {
        match self.schedules.get(&key) {
            None => Stage::New,
            Some(schedule) if schedule.solved == 0 || schedule.is_due(now) => Stage::Due,
            Some(_) => Stage::Learnt,
        }
    }

    /// How many of the new moves among `counts` are for today.
    pub fn new_today(&self, counts: StageCounts, now: i64) -> usize {
        counts.new.min(self.helping.left(now))
    }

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
