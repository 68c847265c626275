//! Which scores compete with each other.

use std::fmt;
use std::str::FromStr;

use jiff::civil::Date;

use crate::{BadValue, Difficulty, Settings};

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

    /// The date's digits: 20270131 for 31 January 2027.
    pub fn seed(self) -> u64 {
        let Self(date) = self;
        (i64::from(date.year()) * 10_000 + i64::from(date.month()) * 100 + i64::from(date.day()))
            as u64
    }
}

/// The name of a score table: `normal`, `30x30-o10-t120-wrap` or `daily-2027-01-31`.
///
/// Tables sort in that order. Equal settings give the same table however they are spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Table(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Named(Difficulty),
    Custom(Settings),
    Daily(Daily),
}

impl From<Settings> for Table {
    fn from(settings: Settings) -> Self {
        let named = Difficulty::ALL.into_iter().find(|level| level.settings() == settings);
        Self(named.map_or(Kind::Custom(settings), Kind::Named))
    }
}

impl From<Daily> for Table {
    fn from(daily: Daily) -> Self {
        Self(Kind::Daily(daily))
    }
}

impl FromStr for Table {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let kind = match text.strip_prefix("daily-") {
            Some(date) => date.parse().ok().map(|date| Kind::Daily(Daily(date))),
            None => text.parse().ok().map(Kind::Named),
        };
        kind.map(Self).or_else(|| text.parse::<Settings>().ok().map(Self::from)).ok_or_else(|| {
            BadValue::new("a table such as normal, 30x30-o10-t120-wrap or daily-2027-01-31", text)
        })
    }
}

impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::Named(difficulty) => formatter.write_str(difficulty.name()),
            Kind::Custom(settings) => settings.fmt(formatter),
            Kind::Daily(Daily(date)) => write!(formatter, "daily-{date}"),
        }
    }
}
