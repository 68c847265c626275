//! What can be wrong with a level.

use super::limits::{MAX_BYTES, MAX_SIDE};
use crate::BadValue;

/// A fault in a level's text, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {fault}")]
pub struct LevelError {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// The cause.
    pub fault: LevelFault,
}

impl LevelError {
    pub(super) fn new(line: usize, column: usize, fault: LevelFault) -> Self {
        Self { line, column, fault }
    }
}

/// Why a text is not a level that can be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LevelFault {
    /// The text is over [`Level::MAX_BYTES`](crate::Level::MAX_BYTES).
    #[error("the file is too large: a level has at most {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// An option has an unknown name or a bad value.
    #[error(transparent)]
    BadOption(BadValue),
    /// An option is set twice.
    #[error("\"{0}\" is set twice")]
    RepeatedOption(String),
    /// An option has only a space before its value.
    #[error("an option needs a colon, as in \"{0}\"")]
    NoColon(String),
    /// The limit for three stars is out of anyone's reach. The level plays all the same, so only
    /// [`Level::parse_strictly`](crate::Level::parse_strictly) finds this.
    #[error(
        "nobody can earn three stars: their limit is {most}, and it takes {fewest} steps or more"
    )]
    StarsOutOfReach {
        /// The limit for three stars.
        most: u32,
        /// No attempt clears the level in fewer steps.
        fewest: u32,
    },
    /// `stars` is set, and `apples` is not.
    #[error("stars need a target, such as \"apples: 10\"")]
    StarsWithoutTarget,
    /// A side is over [`Level::MAX_SIDE`](crate::Level::MAX_SIDE).
    #[error("the drawing is too large: a level has at most {} columns and rows", MAX_SIDE)]
    TooWide,
    /// The drawing has a character that is no tile.
    #[error(
        "{0:?} is not a tile: draw with # for wall, . or a space for floor, S for the start, \
         * for an apple, 1 to 9 for portals and < > ^ v for one-way floor"
    )]
    UnknownTile(char),
    /// The drawing has a tab, other than those that every row starts with.
    #[error("a tab has no fixed width: use spaces or dots for floor, and indent all rows alike")]
    Tab,
    /// An option comes after the drawing has begun.
    #[error("options go above the drawing")]
    LateOption,
    /// There is no `S`.
    #[error("there is no start: mark one cell with S")]
    NoStart,
    /// There is another `S`.
    #[error("a second start: only one cell may be S")]
    SecondStart,
    /// This digit does not come exactly twice.
    #[error("portals come in pairs, so there must be exactly two of {0}")]
    UnpairedPortal(u8),
    /// Every way from the start is a dead end.
    #[error("the snake cannot survive: every way from the start is a dead end")]
    NoLoop,
    /// A `*` is where no apple can be fetched from.
    #[error("the snake cannot fetch an apple from here and come back")]
    MarkOutOfReach,
    /// The snake would outgrow the maze.
    #[error("{target} apples do not fit: the maze has room for {most}")]
    TargetTooHigh {
        /// The apples asked for.
        target: u32,
        /// The apples that fill the maze.
        most: u32,
    },
}
