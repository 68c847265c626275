//! Every figure of a player's progress.

use super::play::Play;
use super::record::{Record, Scope};
use super::tally::GameOutcome;
use super::totals::Totals;
use super::trend::{Point, RatingHistory, Trend};
use crate::filter::Date;
use crate::review::Mark;

/// The figures of a player's finished games.
#[derive(Clone, Debug)]
pub struct Statistics<'a> {
    /// Which games were taken.
    pub scope: Scope,
    /// Their sums.
    pub totals: Totals,
    /// How many more are unfinished, and count for nothing.
    pub unfinished: usize,
    /// The dates of the first game and the last.
    pub period: Option<(Date, Date)>,
    /// Accuracy over time.
    pub accuracy: Trend,
    /// Blunders a game over time.
    pub blunders: Trend,
    /// Each rating over time, that of most games first.
    pub ratings: Vec<RatingHistory>,
    /// The games in which the player stood to win and did not, the newest first.
    pub not_won: Vec<&'a Record>,
}

impl<'a> Statistics<'a> {
    /// The figures of those `records`, the newest first, that are in `scope`.
    pub fn of(records: &'a [Record], scope: Scope) -> Self {
        let in_scope = records.iter().filter(|record| scope.contains(record));
        let (finished, unfinished): (Vec<_>, Vec<_>) =
            in_scope.partition(|record| record.outcome.is_some());
        let mut totals = Totals::default();
        for record in &finished {
            totals.add(record);
        }
        let mut dated: Vec<&Record> =
            finished.iter().rev().copied().filter(|record| record.date.is_known()).collect();
        dated.sort_by_key(|record| record.date);
        let is_not_won = |record: &&Record| {
            record.outcome != Some(GameOutcome::Win)
                && record.play.as_ref().is_some_and(|play| play.peak.is_winning())
        };
        Self {
            scope,
            totals,
            unfinished: unfinished.len(),
            period: dated.first().zip(dated.last()).map(|(first, last)| (first.date, last.date)),
            accuracy: trend(&dated, |play| play.accuracy),
            blunders: trend(&dated, |play| play.count(Mark::Blunder) as f64),
            ratings: RatingHistory::all(&dated),
            not_won: finished.into_iter().filter(is_not_won).collect(),
        }
    }
}

fn trend(records: &[&Record], figure: impl Fn(&Play) -> f64) -> Trend {
    let point =
        |record: &&Record| Some(Point { date: record.date, value: figure(record.play.as_ref()?) });
    Trend::of(&records.iter().filter_map(point).collect::<Vec<_>>())
}
