//! The reasons for refusing a move, in a player's words.

use crate::{Ending, Piece, PlacedPiece, Square};

/// Why a move cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// This text is no move in any notation we read.
    #[error("`{0}` is not a move")]
    Unreadable(String),
    /// The text fits all of these moves, given in SAN.
    #[error("ambiguous between {}", .0.join(" and "))]
    Ambiguous(Vec<String>),
    /// The move starts from this empty square.
    #[error("there is no piece on {0}")]
    EmptySquare(Square),
    /// The player has no such piece, at least not where the move says.
    #[error("there is no {piece}{}", .place.as_ref().map_or(String::new(), |place| format!(" on {place}")))]
    NoSuchPiece {
        /// The piece named.
        piece: Piece,
        /// The square, file or rank named, in words.
        place: Option<String>,
    },
    /// None of the player's pieces can reach the square, but this one of the waiting side could.
    #[error(
        "no {mine} can reach {1}; if you mean the {theirs} on {square}, it is not your turn",
        mine = .0.piece.role.of(!.0.piece.color), theirs = .0.piece, square = .0.square
    )]
    OnlyOpponentCanReach(PlacedPiece, Square),
    /// The move starts from this piece of the waiting side.
    #[error("not your turn: {turn} is to move, and the {0} is {owner}'s", turn = !.0.piece.color, owner = .0.piece.color)]
    NotYourTurn(PlacedPiece),
    /// The one piece that fits does not move that way.
    #[error("the {0} cannot reach {1}")]
    CannotReach(PlacedPiece, Square),
    /// Several pieces fit, and none moves that way.
    #[error("no {0} can reach {1}")]
    NoneCanReach(Piece, Square),
    /// A pawn goes diagonally to this empty square.
    #[error("a pawn moves diagonally only to capture, and there is nothing to take on {0}")]
    NothingToCapture(Square),
    /// En passant against a pawn that has not just made its double step.
    #[error("en passant must come straight after the other pawn's double step")]
    EnPassantTooLate,
    /// This piece is in the way.
    #[error("blocked by the {0}")]
    Blocked(PlacedPiece),
    /// The player's own piece stands on the target.
    #[error("blocked by your own {0}")]
    OwnPiece(PlacedPiece),
    /// The moving piece shields its king from an attacker.
    #[error("the {piece} is pinned by the {attacker}")]
    Pinned {
        /// The piece that may not leave its line.
        piece: PlacedPiece,
        /// The enemy piece behind it.
        attacker: PlacedPiece,
    },
    /// This piece would attack the king afterwards.
    #[error("that leaves the king in check from the {0}")]
    LeavesKingInCheck(PlacedPiece),
    /// A pawn reaches this square on the last rank, and no piece is named.
    #[error("say what the pawn becomes on {0}: =Q, =R, =B or =N")]
    PromotionMissing(Square),
    /// A promotion to a king or pawn, or by anything but a pawn on the last rank.
    #[error("only a pawn on the last rank promotes, and only to a queen, rook, bishop or knight")]
    PromotionImpossible,
    /// Castling after a king's move.
    #[error("cannot castle: the king has moved")]
    KingHasMoved,
    /// Castling with a rook that has moved or been captured.
    #[error("cannot castle: that rook has moved or been taken")]
    RookHasMoved,
    /// Castling without the right, where the position does not show how it was lost.
    #[error("cannot castle: that rook or the king has moved")]
    NoCastlingRight,
    /// Castling while in check.
    #[error("cannot castle out of check")]
    CastlesOutOfCheck,
    /// The king would cross this attacked square.
    #[error("the king castles through an attacked square, {0}")]
    CastlesThroughAttack(Square),
    /// The king would land on this attacked square.
    #[error("the king castles into check on {0}")]
    CastlesIntoCheck(Square),
    /// A pass while in check.
    #[error("cannot pass while in check")]
    PassInCheck,
    /// A pass in a live game.
    #[error("a player may not pass")]
    PassInPlay,
    /// A move made for some other position.
    #[error("that is not a move of this position")]
    ForeignMove,
    /// A move for a tree that holds as many as it may.
    #[error("a game may hold {} moves, variations included", crate::limits::MAX_MOVES)]
    TooManyMoves,
    /// The game has ended, in this way.
    #[error("the game is over: {0}")]
    GameOver(Ending),
}

impl Refusal {
    /// Whether no piece was even placed to make the move, so another reading may be meant.
    pub(super) fn finds_no_mover(&self) -> bool {
        matches!(
            self,
            Self::NoSuchPiece { .. }
                | Self::NotYourTurn(_)
                | Self::OnlyOpponentCanReach(..)
                | Self::CannotReach(..)
                | Self::NoneCanReach(..)
                | Self::NothingToCapture(_)
                | Self::OwnPiece(_)
        )
    }
}
