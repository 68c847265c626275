//! Where the next puzzle comes from.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use chess_study::puzzles::{Exercise, Progress, PuzzleFilter, Repeat, built_in};

use crate::engine::Waker;
use chess_files::input::puzzles::Row;

/// How long to wait for a file before saying that it is being searched.
const PATIENCE: Duration = Duration::from_millis(30);

/// How many rows are read ahead.
const ROWS_AHEAD: usize = 256;

type Rows = Box<dyn Iterator<Item = Result<Row>> + Send>;

/// The puzzles of one session.
pub struct Source {
    kind: Kind,
    /// The keys of those that were passed over, and so are not offered again.
    skipped: HashSet<u64>,
}

enum Kind {
    /// The repeats that are due, and then the built-in puzzles, each with its key.
    Training(PuzzleFilter, Vec<(u64, Exercise)>),
    /// Each of the solver's own mistakes once, due or not.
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
    pub fn training(filter: PuzzleFilter) -> Self {
        let puzzles = built_in().filter(|puzzle| filter.accepts(puzzle)).map(Exercise::from);
        let keyed = puzzles.map(|exercise| (exercise.key(), exercise)).collect();
        Self::new(Kind::Training(filter, keyed))
    }

    pub fn own_mistakes(filter: PuzzleFilter) -> Self {
        Self::new(Kind::Own(filter))
    }

    pub fn of_rows(rows: impl Iterator<Item = Result<Row>> + Send + 'static) -> Self {
        Self::new(Kind::UnreadFile(Box::new(rows)))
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
            let repeats = progress.queue().into_iter().filter(|repeat| is_wanted(repeat));
            let mut exercises = repeats.map(|repeat| &repeat.exercise);
            exercises
                .find(|it| filter.accepts(&it.puzzle) && !self.skipped.contains(&it.key()))
                .cloned()
        };
        let exercise = match &mut self.kind {
            Kind::Training(filter, puzzles) => first_repeat(filter, &|repeat| repeat.due <= now)
                .or_else(|| {
                    // A built-in puzzle is set once a session, unless it comes back as a repeat.
                    let candidates = puzzles.iter().map(|(key, it)| (*key, it.puzzle.rating));
                    Some(puzzles.swap_remove(progress.choose(candidates)?).1)
                }),
            Kind::Own(filter) => first_repeat(filter, &|repeat| repeat.exercise.is_own())
                .inspect(|exercise| self.skip(exercise)),
            Kind::UnreadFile(rows) => {
                let rows = std::mem::replace(rows, Box::new(std::iter::empty()));
                self.kind = Kind::File(read_ahead(rows, Arc::clone(waker)));
                return self.next(progress, now, waker);
            }
            Kind::File(rows) => {
                return match rows.recv_timeout(PATIENCE) {
                    Ok(row) => row.map_or_else(Offer::Failed, Offer::Row),
                    Err(RecvTimeoutError::Timeout) => Offer::Pending,
                    Err(RecvTimeoutError::Disconnected) => Offer::Exhausted,
                };
            }
        };
        exercise.map_or(Offer::Exhausted, |exercise| Offer::Row(Row::Good(exercise.into())))
    }
}

fn read_ahead(mut rows: Rows, waker: Waker) -> Receiver<Result<Row>> {
    let (sender, receiver) = mpsc::sync_channel(ROWS_AHEAD);
    thread::spawn(move || {
        rows.try_for_each(|row| sender.send(row).ok().map(|()| waker()));
        drop(sender);
        waker();
    });
    receiver
}
