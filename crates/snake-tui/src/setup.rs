//! Deciding the board of the next game.

use std::hash::{BuildHasher, RandomState};

use jiff::ZonedDateTime;
use jiff::tz::TimeZone;
use snake_core::{Daily, Settings, Size, Table};

use crate::preferences::{Preferences, SizeChoice};

/// Tells the date. Tests put a fixed one in place of [`ZonedDateTime::now`].
pub(crate) type Calendar = fn() -> ZonedDateTime;

/// Where boards come from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Boards {
    Random,
    Seeded(u64),
    Daily(Calendar),
}

impl From<Option<u64>> for Boards {
    fn from(seed: Option<u64>) -> Self {
        seed.map_or(Self::Random, Self::Seeded)
    }
}

/// What this launch plays.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setup {
    pub(crate) preferences: Preferences,
    pub(crate) boards: Boards,
}

/// One game to be played, and the table that its score goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Deal {
    pub(crate) settings: Settings,
    pub(crate) seed: u64,
    pub(crate) table: Table,
}

impl Setup {
    /// `fitting` is the size of the board that would fill the window.
    pub(crate) fn deal(self, fitting: Size) -> Deal {
        let seed = match self.boards {
            // Six digits are easy to pass on, and `RandomState` is entropy enough for them.
            Boards::Random => RandomState::new().hash_one(()) % 1_000_000,
            Boards::Seeded(seed) => seed,
            Boards::Daily(now) => {
                let daily = Daily::new(now().with_time_zone(TimeZone::UTC).date());
                return Deal { settings: Daily::SETTINGS, seed: daily.seed(), table: daily.into() };
            }
        };
        let Preferences { size, density, pace, wraps, .. } = self.preferences;
        let size = match size {
            SizeChoice::Fixed(size) => size,
            SizeChoice::Fit => fitting,
        };
        let settings = Settings::new(size, density, pace).with_wrap(wraps);
        Deal { settings, seed, table: settings.into() }
    }

    pub(crate) fn is_daily(self) -> bool {
        matches!(self.boards, Boards::Daily(_))
    }

    /// Whether the board's size follows the window's.
    pub(crate) fn fits_window(self) -> bool {
        self.preferences.size == SizeChoice::Fit && !self.is_daily()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::preferences::Choice;

    #[test]
    fn the_daily_board_follows_utc_and_ignores_preferences() {
        let setup = Setup {
            preferences: Preferences::default()
                .with([Choice::Wrap(true), Choice::Size(SizeChoice::Fit)]),
            boards: Boards::Daily(|| "2027-02-01T09:00+13:00[+13:00]".parse().unwrap()),
        };
        let Deal { settings, seed, table } = setup.deal(Size::at_most(10, 10));
        assert_eq!(format!("{settings} {seed} {table}"), "38x20-o5-t120 20270131 daily-2027-01-31");
    }
}
