//! Reading a file of puzzles on a thread of its own, since the next match may be millions of rows
//! away.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use chess_files::input::puzzles::Row;
use chess_study::puzzles::Exercise;
use tui_kit::Waker;

/// How long to wait for a file before saying that it is being searched.
const READ_TIMEOUT: Duration = Duration::from_millis(30);

/// How many rows are read ahead.
const ROWS_AHEAD: usize = 256;

/// The rows of a file of puzzles.
pub type Rows = Box<dyn Iterator<Item = Result<Row>> + Send>;

/// What a source of puzzles gives when it is asked for another.
pub(super) enum NextRow {
    Row(Row),
    /// Nothing yet. The waker will be called.
    Pending,
    Failed(anyhow::Error),
    Exhausted,
}

impl From<Option<Exercise>> for NextRow {
    fn from(exercise: Option<Exercise>) -> Self {
        exercise.map_or(Self::Exhausted, |exercise| Self::Row(Row::Good(exercise.into())))
    }
}

/// The rows of a file. Reading starts when the first is asked for.
pub(super) enum ReadAhead {
    Unread(Rows),
    Reading(Receiver<Result<Row>>),
}

impl ReadAhead {
    pub(super) fn next(&mut self, waker: &Waker) -> NextRow {
        match self {
            Self::Unread(rows) => {
                let rows = std::mem::replace(rows, Box::new(std::iter::empty()));
                *self = Self::Reading(start_reading(rows, Arc::clone(waker)));
                self.next(waker)
            }
            Self::Reading(rows) => match rows.recv_timeout(READ_TIMEOUT) {
                Ok(row) => row.map_or_else(NextRow::Failed, NextRow::Row),
                Err(RecvTimeoutError::Timeout) => NextRow::Pending,
                Err(RecvTimeoutError::Disconnected) => NextRow::Exhausted,
            },
        }
    }
}

fn start_reading(rows: Rows, waker: Waker) -> Receiver<Result<Row>> {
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
