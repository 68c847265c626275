//! The board of the day, and runs of days.

use jiff::civil::Date;

use crate::{Difficulty, Settings};

/// The board that everyone plays on one date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Daily(Date);

impl Daily {
    /// The settings of every daily board.
    pub const SETTINGS: Settings = Difficulty::Normal.settings();

    /// The board of `date`.
    pub const fn new(date: Date) -> Self {
        Self(date)
    }

    /// Its date.
    pub const fn date(self) -> Date {
        self.0
    }

    /// The date's digits: 20270131 for 31 January 2027.
    pub fn seed(self) -> u64 {
        let Self(date) = self;
        (i64::from(date.year()) * 10_000 + i64::from(date.month()) * 100 + i64::from(date.day()))
            as u64
    }

    /// How many days in a row were played, up to this one. A streak that ends on the day before
    /// still stands, since there is time to carry it on.
    pub fn streak(self, was_played: impl Fn(Self) -> bool) -> usize {
        std::iter::successors(Some(self), |day| day.0.yesterday().ok().map(Self))
            .skip(usize::from(!was_played(self)))
            .take_while(|&day| was_played(day))
            .count()
    }
}
