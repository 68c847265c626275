//! The lines that pass from `play` to `fit`.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, bail};
use chess_core::Position;

/// A position from a game, written `FEN;score;result`.
pub(crate) struct Sample {
    pub(crate) position: Position,
    /// White's lead in centipawns, according to the search.
    pub(crate) score: i32,
    /// White's points at the end of the game: 0, 0.5 or 1.
    pub(crate) result: f32,
}

impl fmt::Display for Sample {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{};{};{}", self.position, self.score, self.result)
    }
}

impl FromStr for Sample {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let [fen, score, result @ ("0" | "0.5" | "1")] = line.split(';').collect::<Vec<_>>()[..]
        else {
            bail!("expected `FEN;score;result`, with a result of 0, 0.5 or 1");
        };
        Ok(Self { position: fen.parse()?, score: score.parse()?, result: result.parse()? })
    }
}
