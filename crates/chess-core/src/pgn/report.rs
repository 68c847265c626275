//! What checking a game finds.

use std::fmt;

use super::{
    MAX_GAME_BYTES, MAX_NOTES, MAX_TAGS, MAX_TEXT_BYTES, MAX_VARIATION_DEPTH, MAX_WARNINGS,
};
use crate::limits::MAX_MOVES;
use crate::{Color, FenError, GameResult, MoveNumber, Place, Position, Refusal, StaleCastling};

/// The outcome of replaying one game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// The number of main-line moves, as far as any fault.
    pub plies: usize,
    /// The position after them; `None` if the game could not be set up.
    pub position: Option<Position>,
    /// The fault that stopped the replay, so that the rest of the main line is missing.
    pub fault: Option<Finding<Fault>>,
    /// Faults that leave the main line whole, in order: those in variations, and stray text.
    pub side_faults: Vec<Finding<Fault>>,
    /// Signs of a wrong transcription, in order.
    pub warnings: Vec<Finding<Warning>>,
    /// The name of the game's variant, if its rules are not ours. Nothing was replayed then.
    pub skipped_variant: Option<String>,
}

impl Report {
    /// Every fault, in order, whether or not it stopped the replay.
    pub fn faults(&self) -> impl Iterator<Item = &Finding<Fault>> {
        self.side_faults.iter().chain(&self.fault)
    }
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

/// Something that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// A move cannot be played.
    #[error(transparent)]
    Illegal(Refusal),
    /// A word is nothing that PGN knows.
    #[error("not a move, a result or an annotation (pieces are K, Q, R, B and N)")]
    UnknownToken,
    /// This text comes before the game or after its result. The game itself is still replayed.
    #[error("`{0}` is outside any game; remove it, or start its line with `%`")]
    StrayText(String),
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
    /// There are more than [`MAX_TAGS`] tags.
    #[error("the game has more than {MAX_TAGS} tags, the limit")]
    TooManyTags,
    /// There are more moves than a tree holds.
    #[error("the game has more than {MAX_MOVES} moves, the most that can be opened")]
    TooManyMoves,
    /// There are more than [`MAX_NOTES`] comments and NAGs.
    #[error("the game has more than {MAX_NOTES} comments and marks, the most that can be opened")]
    TooManyNotes,
    /// The tags and comments hold more than [`MAX_TEXT_BYTES`].
    #[error("the game has more than {} MiB of comments and tags, the most that can be opened", MAX_TEXT_BYTES >> 20)]
    TooMuchText,
}

/// Something that reads well enough, but suggests a wrong transcription.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    /// This text stands among the tags, but is no proper tag pair.
    #[error("`{0}` is not a tag pair such as [Event \"Name\"]; it is read as far as it can be")]
    DamagedTag(String),
    /// The FEN tag grants castling rights that the pieces contradict.
    #[error("in the FEN tag, {0}")]
    StaleCastling(StaleCastling),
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
    /// A comment holds a tag pair at the start of this line, so it may have swallowed games.
    #[error("this comment holds the tags on line {0}, and maybe whole games; is its `}}` missing?")]
    TagsInComment(u64),
    /// A `}` has no `{`.
    #[error("this `}}` closes no comment")]
    StrayBrace,
    /// The file ends where a result is still due.
    #[error("the file ends before the game's result, so it may be cut off")]
    CutOff,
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
