//! Where the next puzzle comes from.

use std::collections::HashSet;
use std::fmt;
use std::path::Path;

use anyhow::{Result, ensure};
use chess_files::input::Showing;
use chess_files::input::encoding::EncodingOption;
use chess_files::input::puzzles::{PuzzleFile, Row};
use chess_study::puzzles::{Exercise, Progress, PuzzleFilter, Repeat, built_in};
use chess_study::statistics::Topic;
use tui_kit::Waker;

use super::read_ahead::{NextRow, ReadAhead, Rows};
use super::training::Training;
use crate::profile::Profile;

/// The puzzles of one session.
pub struct Source {
    kind: Kind,
    /// The keys of those that were passed over, and so are not offered again.
    skipped: HashSet<u64>,
    /// What to tell the solver before the first puzzle.
    notice: Option<String>,
}

enum Kind {
    Training(PuzzleFilter, Training),
    Own(PuzzleFilter, Option<Topic>),
    File(ReadAhead),
}

impl Source {
    /// The repeats that are due, and then the built-in puzzles.
    pub fn training(filter: PuzzleFilter) -> Self {
        let puzzles = built_in().filter(|puzzle| filter.accepts(puzzle)).map(Exercise::from);
        let training = Training::of_exercises(puzzles);
        Self::new(Kind::Training(filter, training))
    }

    /// As [`training`](Self::training), with the puzzles of the file at `path` in place of the
    /// built-in ones. If it is unreadable or empty, the solver is told, and they are used after all.
    pub fn remembered(path: &Path, filter: PuzzleFilter, profile: &Profile) -> Self {
        match open_remembered(path, filter.clone()) {
            Ok(rows) => Self::new(Kind::Training(filter, Training::of_rows(Box::new(rows)))),
            Err(error) => {
                let command = profile.command("puzzles --forget");
                let notice =
                    format!("The built-in puzzles are set (`{command}` keeps to them): {error:#}");
                Self { notice: Some(notice), ..Self::training(filter) }
            }
        }
    }

    /// Each of the solver's own mistakes once, due or not: those of a `topic`, or all.
    pub fn own_mistakes(filter: PuzzleFilter, topic: Option<Topic>) -> Self {
        Self::new(Kind::Own(filter, topic))
    }

    /// The puzzles of a file, in order.
    pub fn of_rows(rows: Rows) -> Self {
        Self::new(Kind::File(ReadAhead::Unread(rows)))
    }

    fn new(kind: Kind) -> Self {
        Self { kind, skipped: HashSet::new(), notice: None }
    }

    /// Keeps `exercise` from being offered again.
    pub(super) fn skip(&mut self, exercise: &Exercise) {
        self.skipped.insert(exercise.key());
    }

    pub(super) fn next<'a>(&mut self, progress: &'a Progress, now: i64, waker: &Waker) -> NextRow {
        if let Some(notice) = self.notice.take() {
            return NextRow::Row(Row::Notice(notice));
        }
        let repeats = |filter: &PuzzleFilter, wanted: Vec<&'a Repeat>| {
            let is_open = |exercise: &&Exercise| {
                filter.accepts(&exercise.puzzle) && !self.skipped.contains(&exercise.key())
            };
            wanted.into_iter().map(|repeat| &repeat.exercise).filter(is_open).collect::<Vec<_>>()
        };
        match &mut self.kind {
            Kind::Training(filter, training) => {
                training.next(&repeats(filter, progress.due(now)), progress, waker)
            }
            Kind::Own(filter, topic) => {
                let mut open = repeats(filter, progress.queue()).into_iter();
                let mistake = open.find(|it| it.is_own_in(topic.as_ref()));
                self.skipped.extend(mistake.map(Exercise::key));
                mistake.cloned().into()
            }
            Kind::File(file) => file.next(waker),
        }
    }
}

/// Opens the file at `path`, unless it is empty. That is tested without `filter`, whose first match
/// may be millions of rows away.
fn open_remembered(path: &Path, filter: PuzzleFilter) -> Result<PuzzleFile> {
    let open = |filter| PuzzleFile::open(path, filter, EncodingOption::default(), Showing::Nothing);
    let first_row = open(PuzzleFilter::default())?.next().transpose()?;
    ensure!(first_row.is_some(), "there is no puzzle in {}", path.display());
    open(filter)
}

impl fmt::Debug for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Source").field("skipped", &self.skipped).finish_non_exhaustive()
    }
}
