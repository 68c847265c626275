//! What passes between a search and its caller.

use std::time::Duration;

use chess_core::{Move, Score};

/// A search's link to the outside. The two questions are asked thousands of times a second.
pub trait Monitor {
    /// The time since the search was asked for.
    fn elapsed(&self) -> Duration;

    /// Whether to give up now and return the best move so far.
    fn should_stop(&self) -> bool;

    /// Hears the result of each depth. The last report is the one that the search returns.
    fn report(&mut self, _progress: &Report) {}
}

/// The monitor for searches limited by nodes or depth: no time passes, and nobody interrupts.
#[derive(Clone, Copy, Debug)]
pub struct Unwatched;

impl Monitor for Unwatched {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn should_stop(&self) -> bool {
        false
    }
}

/// What a search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The plies looked ahead; 0 if the search was stopped before it had judged any move.
    pub depth: u8,
    /// The length of the longest line tried.
    pub selective_depth: u8,
    /// How the side to move stands.
    pub score: Score,
    /// The positions visited.
    pub nodes: u64,
    /// How full the transposition table is, in thousandths.
    pub table_use: u16,
    pub(super) line: Vec<Move>,
}

impl Report {
    /// The move to play.
    pub fn best_move(&self) -> Move {
        self.line[0]
    }

    /// The best move and the expected play after it, each move legal after those before.
    pub fn line(&self) -> &[Move] {
        &self.line
    }
}
