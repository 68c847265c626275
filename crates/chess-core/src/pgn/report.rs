//! What checking a game finds.

use std::fmt;

use super::{MAX_GAME_BYTES, MAX_VARIATION_DEPTH, MAX_WARNINGS};
use crate::{Color, FenError, GameResult, MoveNumber, Place, Position, Refusal};

/// The outcome of replaying one game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// The number of main-line moves, as far as any fault.
    pub plies: usize,
    /// The position after them; `None` if the game could not be set up.
    pub position: Option<Position>,
    /// The fault that stopped the replay.
    pub fault: Option<Finding<Fault>>,
    /// Signs of a wrong transcription, in order.
    pub warnings: Vec<Finding<Warning>>,
    /// The name of the game's variant, if its rules are not ours. Nothing was replayed then.
    pub skipped_variant: Option<String>,
}

/// A fault or warning, and where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding<Cause> {
    /// Its place in the file.
    pub place: Place,
    /// The move at fault, as written, if it concerns a move.
    pub at_move: Option<(MoveNumber, String)>,
    /// What is wrong.
    pub cause: Cause,
}

/// Prints `move 23... Nf6: cause`, or the cause alone.
impl<Cause: fmt::Display> fmt::Display for Finding<Cause> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((number, text)) = &self.at_move {
            write!(formatter, "move {number} {text}: ")?;
        }
        self.cause.fmt(formatter)
    }
}

/// Something that stops a game from being read any further.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// A move cannot be played.
    #[error(transparent)]
    Illegal(Refusal),
    /// A word is nothing that PGN knows.
    #[error("not a move, a result or an annotation (pieces are K, Q, R, B and N)")]
    UnknownToken,
    /// This text comes before the game. The game itself is still replayed.
    #[error("`{0}` is outside any game; remove it, or start its line with `%`")]
    StrayText(String),
    /// This text starts like a tag pair, but is none.
    #[error("`{0}` is not a tag pair such as [Event \"Name\"]")]
    MalformedTag(String),
    /// The FEN tag is wrong.
    #[error("bad FEN tag: {0}")]
    Fen(FenError),
    /// A `{` has no `}`.
    #[error("this `{{` is never closed")]
    UnclosedComment,
    /// A `(` has no `)`.
    #[error("this `(` is never closed")]
    UnclosedVariation,
    /// A `)` has no `(`.
    #[error("this `)` closes no variation")]
    StrayClosingBracket,
    /// A `(` comes before any move that it could replace.
    #[error("a variation must follow the move that it replaces")]
    VariationWithoutMove,
    /// Variations nest beyond [`MAX_VARIATION_DEPTH`].
    #[error("variations are nested more than {MAX_VARIATION_DEPTH} deep")]
    TooDeep,
    /// The game is longer than [`MAX_GAME_BYTES`].
    #[error("the game is longer than {} MiB, the limit; all up to the next tags is skipped", MAX_GAME_BYTES >> 20)]
    TooLong,
}

/// Something that reads well enough, but suggests a wrong transcription.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    /// A move with an `x` goes to an empty square.
    #[error("the `x` captures nothing")]
    CapturesNothing,
    /// A move with a `#` does not mate.
    #[error("the `#` is not mate")]
    NotMate,
    /// A move number is out of step, so moves may be missing or two games may have run together.
    #[error("the move number is {written} where {expected} is due")]
    Misnumbered {
        /// The number in the text.
        written: u32,
        /// The number that follows from the moves before.
        expected: u32,
    },
    /// The moves end with these two results.
    #[error("the result is given as both {0} and {1}")]
    TwoResults(GameResult, GameResult),
    /// A comment holds a second `{`, so it may have swallowed moves.
    #[error("this comment holds another `{{`; is its `}}` missing?")]
    BraceInComment,
    /// The Result tag and the result after the moves differ.
    #[error("the result is {written}, but the Result tag says {tag}")]
    ResultContradictsTag {
        /// The result after the moves.
        written: GameResult,
        /// The Result tag.
        tag: GameResult,
    },
    /// The game ends with this side mated, yet has this other result.
    #[error("the result is {1}, but {0} is checkmated")]
    ResultContradictsMate(Color, GameResult),
    /// The game ends in stalemate, yet has this decisive result.
    #[error("the result is {0}, but the game ends in stalemate")]
    ResultContradictsStalemate(GameResult),
    /// Stands for all the warnings after the first [`MAX_WARNINGS`].
    #[error("more warnings follow, but only {MAX_WARNINGS} a game are listed")]
    More,
}
