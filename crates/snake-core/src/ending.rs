//! How a snake dies, and how a game ends.

use std::fmt;
use std::str::FromStr;

use crate::BadValue;

/// What a snake ran into, which is then straight ahead of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    /// The edge of the board.
    Wall,
    /// An obstacle, or a one-way tile from the wrong side.
    Obstacle,
    /// Its own body.
    Itself,
    /// The other snake of a duel.
    Opponent,
}

/// Why a game is over. As text: `wall`, `obstacle`, `itself`, `won`, `lost` or `quit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The only snake crashed.
    Crash(Crash),
    /// The first snake filled the board, cleared the level or took the duel.
    Won,
    /// The second snake took the duel.
    Lost,
    /// The player stopped.
    Quit,
}

impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Crash(Crash::Wall) => "wall",
            Self::Crash(Crash::Obstacle) => "obstacle",
            Self::Crash(Crash::Itself) => "itself",
            Self::Crash(Crash::Opponent) => "opponent",
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Quit => "quit",
        })
    }
}

impl FromStr for Ending {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        // Running into the opponent ends a round, and never a game.
        let crashes = [Crash::Wall, Crash::Obstacle, Crash::Itself].map(Self::Crash);
        (crashes.into_iter().chain([Self::Won, Self::Lost, Self::Quit]))
            .find(|ending| ending.to_string() == text)
            .ok_or_else(|| BadValue::new("wall, obstacle, itself, won, lost or quit", text))
    }
}
