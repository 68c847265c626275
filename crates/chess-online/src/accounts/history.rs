//! Which of an account's games are wanted, and which of those have been fetched.
//!
//! A game's *time* is the one that its site orders by: when it began on lichess, and when it ended
//! on chess.com. Times come from the games and never from this machine's clock, which may be wrong.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::site::UnixMillis;

/// What has been asked of an account, and how far that has been done.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    /// Every game from this time on is wanted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<UnixMillis>,
    /// What is left of the latest games, if they have been asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub latest: Option<Latest>,
    /// lichess: the spans whose finished games are all stored, in order and apart.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fetched: Vec<Range<UnixMillis>>,
    /// lichess: the times of the games that were still being played.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub ongoing: BTreeSet<UnixMillis>,
    /// chess.com: the archives that have been read, by their month, such as `2026/05`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub months: BTreeMap<String, MonthRead>,
}

/// A number of games that are owed, counting back from a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Latest {
    /// How many.
    pub games: u32,
    /// They are the newest before this time or, until one has come, the newest of all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub before: Option<UnixMillis>,
}

impl Latest {
    /// Nothing is owed.
    pub const DONE: Self = Self { games: 0, before: None };
}

/// What was stored of one archive.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MonthRead {
    /// The times of its games that were stored. It starts at 0 if none was left out.
    pub stored: Range<UnixMillis>,
    /// How many games had those times. If more have since, one has reached the archive late.
    pub games: usize,
    /// The month was over, so that no game can be added to it.
    pub is_closed: bool,
    /// The site's name for the archive as it then was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub etag: Option<String>,
}

/// One edit of a [`History`]. Two imports may make theirs in any order, and no gap comes of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// Every game from this time on is wanted, besides those that were.
    Since(UnixMillis),
    /// No more than this is left of the latest games.
    Latest(Latest),
    /// The finished games of this span are all stored.
    Fetched(Range<UnixMillis>),
    /// The game of this time is still being played.
    Ongoing(UnixMillis),
    /// The game of this time has ended, and is stored.
    Ended(UnixMillis),
    /// The archive of this month has been read.
    Month(String, MonthRead),
}

impl History {
    /// The spans that are wanted and not fetched, newest first. The first ends at
    /// [`UnixMillis::MAX`], since new games may always have been played.
    pub fn gaps(&self) -> Vec<Range<UnixMillis>> {
        let Some(mut start) = self.since else { return Vec::new() };
        let mut gaps = Vec::new();
        for span in &self.fetched {
            if start < span.start {
                gaps.push(start..span.start);
            }
            start = start.max(span.end);
        }
        gaps.push(start..UnixMillis::MAX);
        gaps.reverse();
        gaps
    }

    pub(crate) fn advance(&mut self, step: &Step) {
        match step {
            Step::Since(time) => self.since = Some(self.since.unwrap_or(*time).min(*time)),
            Step::Latest(left) => {
                if self.latest.is_none_or(|owed| left.games <= owed.games) {
                    self.latest = Some(*left);
                }
            }
            Step::Fetched(span) => self.add_fetched(span.clone()),
            Step::Ongoing(time) => {
                self.ongoing.insert(*time);
            }
            Step::Ended(time) => {
                self.ongoing.remove(time);
            }
            Step::Month(month, read) => {
                self.months.insert(month.clone(), read.clone());
            }
        }
    }

    fn add_fetched(&mut self, mut span: Range<UnixMillis>) {
        if span.is_empty() {
            return;
        }
        self.fetched.retain(|other| {
            let is_apart = other.end < span.start || span.end < other.start;
            if !is_apart {
                span = span.start.min(other.start)..span.end.max(other.end);
            }
            is_apart
        });
        self.fetched.push(span);
        self.fetched.sort_by_key(|span| span.start);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_are_what_is_wanted_and_not_fetched() {
        let mut history = History::default();
        for span in [50..60, 10..20, 30..40, 40..45, 70..70, 0..5] {
            history.advance(&Step::Fetched(span));
        }
        assert_eq!(history.gaps(), []);
        history.advance(&Step::Since(15));
        assert_eq!(history.gaps(), [60..UnixMillis::MAX, 45..50, 20..30]);
        history.advance(&Step::Since(7));
        history.advance(&Step::Since(55));
        history.advance(&Step::Fetched(18..52));
        assert_eq!(history.gaps(), [60..UnixMillis::MAX, 7..10]);
    }
}
