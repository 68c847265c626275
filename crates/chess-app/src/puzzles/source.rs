//! Where the next puzzle comes from.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use chess_files::input::puzzles::Row;
use chess_study::puzzles::{Exercise, Progress, PuzzleFilter, Repeat, built_in};
use tui_kit::Waker;

/// How long to wait for a file before saying that it is being searched.
const READ_TIMEOUT: Duration = Duration::from_millis(30);

/// How many rows are read ahead.
const ROWS_AHEAD: usize = 256;

/// The rows of a file of puzzles.
pub type Rows = Box<dyn Iterator<Item = Result<Row>> + Send>;

/// The puzzles of one session.
pub struct Source {
    kind: Kind,
    /// The keys of those that were passed over, and so are not offered again.
    skipped: HashSet<u64>,
}

enum Kind {
    /// With the built-in puzzles that have not been set yet, and the key of each.
    Training(PuzzleFilter, Vec<(u64, Exercise)>),
    Own(PuzzleFilter),
    UnreadFile(Rows),
    /// A file is read on its own thread, since the next match may be millions of rows away.
    File(Receiver<Result<Row>>),
}

/// What a source has to offer.
pub(super) enum Offer {
    Row(Row),
    /// Nothing yet. The waker will be called.
    Pending,
    Failed(anyhow::Error),
    Exhausted,
}

impl Source {
    /// The repeats that are due, and then the built-in puzzles.
    pub fn training(filter: PuzzleFilter) -> Self {
        let puzzles = built_in().filter(|puzzle| filter.accepts(puzzle)).map(Exercise::from);
        let keyed = puzzles.map(|exercise| (exercise.key(), exercise)).collect();
        Self::new(Kind::Training(filter, keyed))
    }

    /// Each of the solver's own mistakes once, due or not.
    pub fn own_mistakes(filter: PuzzleFilter) -> Self {
        Self::new(Kind::Own(filter))
    }

    /// The puzzles of a file, in order.
    pub fn of_rows(rows: Rows) -> Self {
        Self::new(Kind::UnreadFile(rows))
    }

    fn new(kind: Kind) -> Self {
        Self { kind, skipped: HashSet::new() }
    }

    /// Keeps `exercise` from being offered again.
    pub(super) fn skip(&mut self, exercise: &Exercise) {
        self.skipped.insert(exercise.key());
    }

    pub(super) fn next(&mut self, progress: &Progress, now: i64, waker: &Waker) -> Offer {
        let first_repeat = |filter: &PuzzleFilter, is_wanted: &dyn Fn(&Repeat) -> bool| {
            let repeat = progress.queue().into_iter().find(|repeat| {
                is_wanted(repeat)
                    && filter.accepts(&repeat.exercise.puzzle)
                    && !self.skipped.contains(&repeat.exercise.key())
            });
            repeat.map(|repeat| repeat.exercise.clone())
        };
        let exercise = match &mut self.kind {
            Kind::Training(filter, unset) => {
                let due = first_repeat(filter, &|repeat| repeat.due <= now);
                due.or_else(|| take_suitable(unset, progress))
            }
            Kind::Own(filter) => {
                let mistake = first_repeat(filter, &|repeat| repeat.exercise.is_own());
                self.skipped.extend(mistake.as_ref().map(Exercise::key));
                mistake
            }
            Kind::UnreadFile(rows) => {
                let rows = std::mem::replace(rows, Box::new(std::iter::empty()));
                self.kind = Kind::File(read_ahead(rows, Arc::clone(waker)));
                return self.next(progress, now, waker);
            }
            Kind::File(rows) => {
                return match rows.recv_timeout(READ_TIMEOUT) {
                    Ok(row) => row.map_or_else(Offer::Failed, Offer::Row),
                    Err(RecvTimeoutError::Timeout) => Offer::Pending,
                    Err(RecvTimeoutError::Disconnected) => Offer::Exhausted,
                };
            }
        };
        exercise.map_or(Offer::Exhausted, |exercise| Offer::Row(Row::Good(exercise.into())))
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Source").field("skipped", &self.skipped).finish_non_exhaustive()
    }
}

/// Takes the puzzle that suits the solver out of `unset`, so that it is set once a session unless
/// it comes back as a repeat.
fn take_suitable(unset: &mut Vec<(u64, Exercise)>, progress: &Progress) -> Option<Exercise> {
    let candidates = unset.iter().map(|(key, exercise)| (*key, exercise.puzzle.rating));
    let (_, exercise) = unset.swap_remove(progress.choose(candidates)?);
    Some(exercise)
}

fn read_ahead(rows: Rows, waker: Waker) -> Receiver<Result<Row>> {
    let (sender, receiver) = mpsc::sync_channel(ROWS_AHEAD);
    thread::spawn(move || {
        for row in rows {
            if sender.send(row).is_err() {
                return;
            }
            waker();
        }
        drop(sender);
        waker();
    });
    receiver
}
