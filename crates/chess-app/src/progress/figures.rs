//! Reading from the data folder all that a report rests on.

use std::path::Path;

use chess_files::library::Library;
use chess_files::puzzle_progress;
use chess_study::puzzles::Progress;
use chess_study::statistics::{Point, Record, Scope, Topic};
use jiff::Timestamp;
use jiff::tz::TimeZone;

/// A player's games and puzzles.
#[derive(Debug, Default)]
pub struct Figures {
    /// Their games, the newest first.
    pub records: Vec<Record>,
    /// How many more games the library has, in which they are neither player.
    pub unclaimed: usize,
    /// How many of their games wait for a review.
    pub to_review: usize,
    /// Their puzzles.
    pub puzzles: Progress,
    /// A sentence for each file that could not be read whole. Untrusted text.
    pub warnings: Vec<String>,
}

impl Figures {
    /// Reads the `library` on every core, and the puzzles in `data_folder`.
    pub fn read(library: &Library, data_folder: &Path) -> Self {
        let found = library.scan(|game, text| {
            let record = game.side.map(|side| Record::read(text, &game.tags, side));
            let has_play = record.as_ref().is_some_and(|record| record.play.is_some());
            Some((record, !has_play && game.awaits_review(text)))
        });
        let mut figures = Self { warnings: found.damage, ..Self::default() };
        for (record, awaits_review) in found.value {
            figures.unclaimed += usize::from(record.is_none());
            figures.to_review += usize::from(awaits_review);
            figures.records.extend(record);
        }
        let puzzles = puzzle_progress::peek(data_folder);
        figures.puzzles = puzzles.value;
        figures.warnings.extend(puzzles.damage);
        figures
    }

    /// How many of the player's own mistakes are kept as puzzles: those of a `topic`, or all.
    pub fn positions(&self, topic: Option<&Topic>) -> usize {
        let kept = self.puzzles.repeats.iter().map(|repeat| &repeat.exercise);
        kept.filter(|it| it.is_own_in(topic)).count()
    }

    /// The puzzle rating at the end of each day in `scope` on which it was put to the test.
    pub fn puzzle_ratings(&self, scope: Scope) -> Vec<Point> {
        let zone = TimeZone::system();
        let points = self.puzzles.history.iter().filter_map(|past| {
            let day = zone.to_datetime(Timestamp::from_second(past.time).ok()?).date();
            Some(Point { date: day.to_string().parse().ok()?, value: past.rating.into() })
        });
        points.filter(|point| scope.contains_date(point.date)).collect()
    }
}
