//! The lines that pass from `play` to `fit`.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, bail};
use chess_core::{MoveNumber, Position};

/// A position from a game, written `FEN;score;result`.
pub(crate) struct Sample {
    pub(crate) position: Position,
    /// White's lead in centipawns, according to the search.
    pub(crate) score: i32,
    /// White's points at the end of the game: 0, 0.5 or 1.
    pub(crate) result: f32,
}

impl Sample {
    /// Rises through a game, so a fall marks the start of the next.
    pub(crate) fn ply(&self) -> i32 {
        let MoveNumber { number, turn } = self.position.move_number();
        2 * i32::from(number as u16) + turn.pick(0, 1)
    }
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
