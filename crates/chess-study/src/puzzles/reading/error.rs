//! What can be wrong with a file of puzzles, and its limits.

use std::io;

use crate::puzzles::InvalidPuzzle;

pub(super) const MAX_LINE_BYTES: usize = 64 << 10;

/// No solution is longer, so that a whole game is not taken for one.
pub(super) const MAX_SOLUTION_PLIES: usize = 99;

/// Why a file cannot be read any further.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is in none of the formats.
    #[error("this is not PGN, EPD, or CSV with the columns FEN and Moves or Solution")]
    UnknownFormat,
}

/// Why a row or a game is no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RowError {
    /// The position or the moves are wrong.
    #[error(transparent)]
    Invalid(#[from] InvalidPuzzle),
    /// A row of CSV ends before the column of this name.
    #[error("the row has no {0}")]
    MissingField(&'static str),
    /// This text stands where the rating should.
    #[error("`{0}` is not a rating")]
    Rating(String),
    /// A line of EPD names no move.
    #[error("there is no `bm`, `pv` or `am` to give the solution")]
    NoBestMove,
    /// The solver's first move is marked `?`, and no other is given.
    #[error("the solver's move is marked as a mistake, and no better one is given")]
    OnlyMistakes,
    /// A game starts from the usual position.
    #[error("the game has no FEN tag, so it is no exercise; for openings, use `repertoire add`")]
    WholeGame,
    /// A game cannot be read, for this reason.
    #[error("{0}")]
    Game(String),
    /// The solution is too long.
    #[error("the solution has more than {} moves, the limit", MAX_SOLUTION_PLIES.div_ceil(2))]
    LongSolution,
    /// The line is too long.
    #[error("the line is longer than {} KiB, the limit", MAX_LINE_BYTES >> 10)]
    LongLine,
}
