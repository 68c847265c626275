//! What passes between a search and its caller.

use std::fmt;
use std::ops::Neg;
use std::time::Duration;

use crate::{Color, Move};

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

/// How one side stands. `-score` is the other side's view. It prints as `+0.35`, `#3` or `#-2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// The lead in hundredths of a pawn.
    Centipawns(i32),
    /// It mates in this many moves or, if negative, is mated. Never 0.
    Mate(i32),
}

impl Score {
    /// White's view of a score that belongs to `side`.
    pub fn for_white(self, side: Color) -> Self {
        side.pick(self, -self)
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Centipawns(lead) => Self::Centipawns(-lead),
            Self::Mate(moves) => Self::Mate(-moves),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match *self {
            Self::Centipawns(0) => "0.00".to_owned(),
            Self::Centipawns(lead) => format!("{:+.2}", f64::from(lead) / 100.0),
            Self::Mate(moves) => format!("#{moves}"),
        })
    }
}
