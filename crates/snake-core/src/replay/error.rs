//! What can be wrong with a replay.

use super::limits::{MAX_BYTES, MAX_TICKS, MAX_TURNS};
use super::result::GameResult;
use crate::{BadValue, LevelError};

/// Why something is not a true replay.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    /// The first line is not that of a replay.
    #[error("this is not a Snake replay, which starts with \"snake-replay\"")]
    NotAReplay,
    /// The format has this later version.
    #[error("this replay has format version {0}, and needs a newer version of the game")]
    Newer(u32),
    /// The text is over [`Replay::MAX_BYTES`](crate::Replay::MAX_BYTES).
    #[error("the file is too large: a replay has at most {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// The game is over [`Replay::MAX_TICKS`](crate::Replay::MAX_TICKS) or
    /// [`Replay::MAX_TURNS`](crate::Replay::MAX_TURNS).
    #[error(
        "the game is too long: a replay has at most {} ticks and {} turns",
        MAX_TICKS,
        MAX_TURNS
    )]
    TooLong,
    /// The text stops before its checksum does.
    #[error("the replay is truncated: it does not end with its checksum")]
    Truncated,
    /// A line is not what belongs there.
    #[error("line {line}: {fault}")]
    Malformed {
        /// The line's number, from 1.
        line: usize,
        /// What is wrong with it.
        fault: BadValue,
    },
    /// The level that it holds cannot be played.
    #[error("in its level, {0}")]
    Level(#[from] LevelError),
    /// Playing the turns gives another game than the one claimed.
    #[error("the replay claims {claimed}, but playing it gives {played}")]
    FalseClaim {
        /// What the replay says.
        claimed: GameResult,
        /// What happens.
        played: GameResult,
    },
    /// The game plays as claimed, but is not the one that was written.
    #[error("the replay has been edited: its checksum does not match")]
    Edited,
}
