//! Errors against the time that was left when they were made.

use std::fmt;
use std::time::Duration;

use super::sample::{ENOUGH_GAMES, Sample};

/// How much of a game's starting time a clock shows. A share means the same at every speed, which
/// seconds do not. It prints as `over a half`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TimeLeft {
    /// Over a half.
    Plenty,
    /// Down to a quarter.
    Half,
    /// Down to a tenth.
    Quarter,
    /// A tenth or less.
    Tenth,
}

impl TimeLeft {
    /// Every band, the fullest first.
    pub const ALL: [Self; 4] = [Self::Plenty, Self::Half, Self::Quarter, Self::Tenth];

    pub(super) fn of(clock: Duration, base: Duration) -> Self {
        if clock > base / 2 {
            Self::Plenty
        } else if clock > base / 4 {
            Self::Half
        } else if clock > base / 10 {
            Self::Quarter
        } else {
            Self::Tenth
        }
    }
}

impl fmt::Display for TimeLeft {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names =
            ["over a half", "a half to a quarter", "a quarter to a tenth", "a tenth or less"];
        formatter.pad(names[*self as usize])
    }
}

/// The moves that were made with some amount of time left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClockTotals {
    /// In how many games.
    pub games: usize,
    /// How many moves.
    pub moves: usize,
    /// How many of them were mistakes or blunders.
    pub errors: usize,
}

impl ClockTotals {
    /// Adds one game's part.
    pub(super) fn add(&mut self, moves: usize, errors: usize) {
        self.games += usize::from(moves > 0);
        self.moves += moves;
        self.errors += errors;
    }

    /// Errors in a hundred moves.
    pub fn rate(self) -> f64 {
        100.0 * self.sample().mean()
    }

    /// Whether the two rates rest on enough games, and differ by more than chance explains.
    pub fn differs_from(self, other: Self) -> bool {
        self.games.min(other.games) >= ENOUGH_GAMES && self.sample().differs_from(other.sample())
    }

    fn sample(self) -> Sample {
        let mut sample = Sample::default();
        sample.add(1.0, self.errors);
        sample.add(0.0, self.moves - self.errors);
        sample
    }
}
