//! The board of the day, and the history of the days played.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::{Difficulty, Ruleset, Settings};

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

    /// The board that is played at `time`. It changes at midnight UTC, for everyone at once.
    pub fn at(time: Timestamp) -> Self {
        Self(TimeZone::UTC.to_datetime(time).date())
    }

    /// The daily board whose obstacles and apples a game would show, if there is one. Neither the
    /// pace, the edges nor arcade rules change those.
    pub fn shown_by(ruleset: &Ruleset, seed: u64) -> Option<Self> {
        let (Ruleset::Classic(settings) | Ruleset::Arcade(settings)) = ruleset else { return None };
        if settings.size() != Self::SETTINGS.size()
            || settings.density() != Self::SETTINGS.density()
        {
            return None;
        }
        let year = (seed / 10_000).try_into().ok()?;
        let month = (seed / 100 % 100) as i8;
        let day = (seed % 100) as i8;
        Date::new(year, month, day).ok().map(Self)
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

    fn day_before(self) -> Option<Self> {
        self.0.yesterday().ok().map(Self)
    }
}

/// How a day's first run has gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DailyResult {
    /// The run's id, unless it was played before runs had one.
    pub run_id: Option<u64>,
    /// Its points so far.
    pub score: u32,
    /// The snake's length.
    pub length: usize,
    /// Whether the player knew the board from another game.
    pub is_practice: bool,
}

/// The first run of each day played. Nothing takes a day out of it, so a streak cannot be lost to
/// the tidying of a score table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DailyHistory {
    results: BTreeMap<Daily, DailyResult>,
    /// Boards that have no result yet, and have been played in some other game.
    rehearsed: BTreeSet<Daily>,
}

impl DailyHistory {
    /// Notes how a run of `daily` stands. Only the day's first run is kept, at its furthest.
    pub fn record(&mut self, daily: Daily, result: DailyResult) {
        self.rehearsed.remove(&daily);
        let first = self.results.entry(daily).or_insert(result);
        if first.run_id.is_some() && first.run_id == result.run_id && first.score < result.score {
            *first = result;
        }
    }

    /// Notes that the board of `daily` has been played in some other game.
    pub fn rehearse(&mut self, daily: Daily) {
        if !self.results.contains_key(&daily) {
            self.rehearsed.insert(daily);
        }
    }

    /// Whether the run `run_id` of `daily` is practice, because another game had its board first.
    pub fn is_practice(&self, daily: Daily, run_id: u64) -> bool {
        match self.result(daily) {
            Some(first) => first.is_practice || first.run_id != Some(run_id),
            None => self.rehearsed.contains(&daily),
        }
    }

    /// The first run of `daily`, if it has begun.
    pub fn result(&self, daily: Daily) -> Option<DailyResult> {
        self.results.get(&daily).copied()
    }

    /// Every day played, oldest first.
    pub fn results(&self) -> impl DoubleEndedIterator<Item = (Daily, DailyResult)> {
        self.results.iter().map(|(&daily, &result)| (daily, result))
    }

    /// The boards that have been [rehearsed](Self::rehearse), and have no result yet.
    pub fn rehearsed(&self) -> impl Iterator<Item = Daily> {
        self.rehearsed.iter().copied()
    }

    /// The first day with the highest score that is not practice.
    pub fn best(&self) -> Option<(Daily, DailyResult)> {
        let counted = self.results().filter(|(_, result)| !result.is_practice);
        counted.rev().max_by_key(|(_, result)| result.score)
    }

    /// How many days in a row were played, up to `today`. A streak that ends on the day before
    /// still stands, since there is time to carry it on.
    pub fn streak(&self, today: Daily) -> usize {
        let was_played = |day: &Daily| self.results.contains_key(day);
        std::iter::successors(Some(today), |day| day.day_before())
            .skip(usize::from(!was_played(&today)))
            .take_while(was_played)
            .count()
    }

    /// The most days in a row that were ever played.
    pub fn longest_streak(&self) -> usize {
        let days: Vec<Daily> = self.results.keys().copied().collect();
        let streaks = days.chunk_by(|&day, next| next.day_before() == Some(day));
        streaks.map(<[Daily]>::len).max().unwrap_or(0)
    }
}
