//! The lines that pass from `play` to `fit`.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};
use chess_core::Position;

/// A position from a game, written `FEN;score`.
pub(crate) struct Sample {
    pub(crate) position: Position,
    /// White's lead in centipawns, according to the teacher.
    pub(crate) score: i32,
}

impl fmt::Display for Sample {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{};{}", self.position, self.score)
    }
}

impl FromStr for Sample {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let (fen, score) = line.split_once(';').context("expected `FEN;score`")?;
        Ok(Self { position: fen.parse()?, score: score.parse()? })
    }
}
