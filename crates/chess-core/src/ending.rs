//! How games end.

use std::fmt;

use crate::{Color, Position};

/// The rules count a move for each side, and the halfmove clock counts plies.
const FIFTY_MOVES: u32 = 2 * 50;
const SEVENTY_FIVE_MOVES: u32 = 2 * 75;

/// The score of a game. `Display` gives PGN's spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// `1-0` or `0-1`.
    Win(Color),
    /// `1/2-1/2`.
    Draw,
    /// `0-0`: both players forfeited. PGN has no such result, but tournament files do.
    DoubleForfeit,
    /// `*`: still going, abandoned or unknown.
    Unfinished,
}

impl fmt::Display for GameResult {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Win(winner) => winner.pick("1-0", "0-1"),
            Self::Draw => "1/2-1/2",
            Self::DoubleForfeit => "0-0",
            Self::Unfinished => "*",
        })
    }
}

/// A draw that a player may claim, but need not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawClaim {
    /// The position has occurred three times.
    ThreefoldRepetition,
    /// Each side has made fifty moves with no capture or pawn move.
    FiftyMoves,
}

/// Why a game is over. `Display` announces it: "White wins by checkmate".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The side to move is in check and has no move.
    Checkmate {
        /// The side that gave mate.
        winner: Color,
    },
    /// A player gave up.
    Resignation {
        /// The other player.
        winner: Color,
    },
    /// A player gave up, but the other could never mate.
    ResignationWithoutMaterial {
        /// The player who gave up.
        resigned: Color,
    },
    /// A player ran out of time, and the other has the material to mate.
    Timeout {
        /// The player with time left.
        winner: Color,
    },
    /// A player ran out of time, but the other could never mate.
    TimeoutWithoutMaterial {
        /// The player who ran out of time.
        flagged: Color,
    },
    /// The side to move is not in check and has no move.
    Stalemate,
    /// Neither side has the material to mate.
    InsufficientMaterial,
    /// The position has occurred five times.
    FivefoldRepetition,
    /// Each side has made seventy-five moves with no capture or pawn move.
    SeventyFiveMoves,
    /// A player claimed a draw.
    Claimed(DrawClaim),
    /// The players agreed to a draw.
    Agreement,
    /// A record says that neither player turned up.
    DoubleForfeit,
    /// A record gives a result, and no reason that the rules know.
    Recorded {
        /// `None` for a draw.
        winner: Option<Color>,
    },
}

impl DrawClaim {
    /// The claim that `position` allows, after the `earlier` positions, latest first.
    pub(crate) fn available<'a>(
        position: &Position,
        earlier: impl Iterator<Item = &'a Position>,
    ) -> Option<Self> {
        if occurrences(position, earlier) >= 3 {
            Some(Self::ThreefoldRepetition)
        } else if position.halfmove_clock() >= FIFTY_MOVES {
            Some(Self::FiftyMoves)
        } else {
            None
        }
    }
}

impl Ending {
    /// What follows when `resigned` gives up in `position`: a loss, or a draw if the opponent could
    /// never mate.
    pub fn by_resignation(resigned: Color, position: &Position) -> Self {
        if position.could_mate(!resigned) {
            Self::Resignation { winner: !resigned }
        } else {
            Self::ResignationWithoutMaterial { resigned }
        }
    }

    /// What follows when `flagged` runs out of time in `position`: a loss, or a draw if the
    /// opponent could never mate.
    pub fn on_time(flagged: Color, position: &Position) -> Self {
        if position.could_mate(!flagged) {
            Self::Timeout { winner: !flagged }
        } else {
            Self::TimeoutWithoutMaterial { flagged }
        }
    }

    /// The ending that `position` shows, after the `earlier` positions, latest first. Mate comes
    /// first, even on the seventy-fifth move.
    pub(crate) fn on_the_board<'a>(
        position: &Position,
        earlier: impl Iterator<Item = &'a Position>,
    ) -> Option<Self> {
        if position.is_checkmate() {
            Some(Self::Checkmate { winner: !position.turn() })
        } else if position.is_stalemate() {
            Some(Self::Stalemate)
        } else if position.is_insufficient_material() {
            Some(Self::InsufficientMaterial)
        } else if position.halfmove_clock() >= SEVENTY_FIVE_MOVES {
            Some(Self::SeventyFiveMoves)
        } else if occurrences(position, earlier) >= 5 {
            Some(Self::FivefoldRepetition)
        } else {
            None
        }
    }

    /// The score that follows from it.
    pub fn result(self) -> GameResult {
        match self {
            Self::Checkmate { winner }
            | Self::Resignation { winner }
            | Self::Timeout { winner }
            | Self::Recorded { winner: Some(winner) } => GameResult::Win(winner),
            Self::DoubleForfeit => GameResult::DoubleForfeit,
            _ => GameResult::Draw,
        }
    }
}

/// How often `position` has occurred. Nothing before a capture or pawn move can match it.
fn occurrences<'a>(position: &Position, earlier: impl Iterator<Item = &'a Position>) -> usize {
    let reversible = earlier.take(position.halfmove_clock() as usize);
    1 + reversible.filter(|earlier| earlier.repeats(position)).count()
}

impl fmt::Display for DrawClaim {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::ThreefoldRepetition => "threefold repetition",
            Self::FiftyMoves => "the fifty-move rule",
        })
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Checkmate { winner } => write!(formatter, "{winner} wins by checkmate"),
            Self::Resignation { winner } => write!(formatter, "{winner} wins by resignation"),
            Self::ResignationWithoutMaterial { resigned } => {
                write!(formatter, "Draw: {resigned} resigned, but {} cannot mate", !resigned)
            }
            Self::Timeout { winner } => write!(formatter, "{winner} wins on time"),
            Self::TimeoutWithoutMaterial { flagged } => {
                write!(formatter, "Draw: {flagged} ran out of time, but {} cannot mate", !flagged)
            }
            Self::Stalemate => formatter.write_str("Draw by stalemate"),
            Self::InsufficientMaterial => formatter.write_str("Draw by insufficient material"),
            Self::FivefoldRepetition => formatter.write_str("Draw by fivefold repetition"),
            Self::SeventyFiveMoves => formatter.write_str("Draw by the seventy-five-move rule"),
            Self::Claimed(claim) => write!(formatter, "Draw by {claim}"),
            Self::Agreement => formatter.write_str("Draw by agreement"),
            Self::DoubleForfeit => formatter.write_str("Both players forfeit"),
            Self::Recorded { winner: Some(winner) } => write!(formatter, "{winner} wins"),
            Self::Recorded { winner: None } => formatter.write_str("Draw"),
        }
    }
}
