//! Figures over time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::record::{Record, is_playing_site};
use super::sample::{ENOUGH_GAMES, Sample};
use crate::filter::{Date, Speed};

/// One game says little, so a point of a trend is the mean of at least this many.
const FEWEST_GAMES_A_POINT: usize = 5;
/// A trend of many games has about this many points, and so steadier ones.
const MOST_POINTS: usize = 12;
/// The most games that count as the latest.
const MOST_COMPARED: usize = 50;

/// On a site, a new rating moves by more than this many points a game, for up to so many games.
const LARGEST_SETTLED_STEP: f64 = 20.0;
const MOST_GAMES_TO_SETTLE: usize = 30;

/// A value, and when it held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// The day of the last game that it rests on.
    pub date: Date,
    /// The value.
    pub value: f64,
}

/// How a figure of each game has gone.
#[derive(Clone, Debug, PartialEq)]
pub struct Trend {
    /// The figure in all the games that have a date.
    pub all: Sample,
    /// Its means in equal runs of those games, the oldest first. A handful of games has none.
    pub points: Vec<Point>,
    /// `None` unless each half is more than a handful.
    pub comparison: Option<Comparison>,
}

/// The latest games, beside as many before them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    /// The games before.
    pub earlier: Sample,
    /// The latest games.
    pub latest: Sample,
}

impl Trend {
    /// The trend of one point a game, the oldest first.
    pub(super) fn of(games: &[Point]) -> Self {
        let sample = |games: &[Point]| games.iter().map(|game| game.value).collect::<Sample>();
        let total = games.len();
        let runs = match total {
            ..ENOUGH_GAMES => 0,
            _ => (total / FEWEST_GAMES_A_POINT).min(MOST_POINTS),
        };
        let point = |index: usize| {
            let run = &games[index * total / runs..(index + 1) * total / runs];
            Point { date: run[run.len() - 1].date, value: sample(run).mean() }
        };
        let compared = (total / 2).min(MOST_COMPARED);
        let (earlier, latest) = games[total - 2 * compared..].split_at(compared);
        let comparison = Comparison { earlier: sample(earlier), latest: sample(latest) };
        Self {
            all: sample(games),
            points: (0..runs).map(point).collect(),
            comparison: (compared >= ENOUGH_GAMES).then_some(comparison),
        }
    }
}

/// A player's rating on one site at one speed. No two such ratings are on the same scale.
#[derive(Clone, Debug, PartialEq)]
pub struct RatingHistory {
    /// As in [`Record::site`].
    pub site: String,
    /// `None` where the games name no clock.
    pub speed: Option<Speed>,
    /// The rating at the start of each game, the oldest first. There is at least one.
    pub points: Vec<Point>,
}

impl RatingHistory {
    /// The points without the wild swings of a new account, which say nothing of the player.
    pub fn settled(&self) -> &[Point] {
        if !is_playing_site(&self.site) {
            return &self.points;
        }
        let early_games = MOST_GAMES_TO_SETTLE.min(self.points.len() / 2);
        let mut early_steps = self.points.windows(2).take(early_games);
        let is_wild = |step: &[Point]| (step[1].value - step[0].value).abs() > LARGEST_SETTLED_STEP;
        &self.points[early_steps.rposition(is_wild).map_or(0, |last| last + 1)..]
    }

    /// The histories in `records`, which are the oldest first. The longest comes first.
    pub(super) fn all(records: &[&Record]) -> Vec<Self> {
        let mut pools: BTreeMap<(&str, Option<Speed>), Vec<Point>> = BTreeMap::new();
        for record in records {
            if let Some(rating) = record.rating {
                let point = Point { date: record.date, value: rating.into() };
                pools.entry((&record.site, record.speed)).or_default().push(point);
            }
        }
        let history =
            |((site, speed), points): ((&str, _), _)| Self { site: site.to_owned(), speed, points };
        let mut histories: Vec<Self> = pools.into_iter().map(history).collect();
        histories.sort_by_key(|history| Reverse(history.points.len()));
        histories
    }
}
