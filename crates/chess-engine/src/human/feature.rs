//! What the model of people's choices knows about a move.

use chess_core::Role;

/// Something that makes a move appeal, or its refutation easy to see. Ranks count from the
/// mover's side, and a move is *safe* if the exchange on its square loses nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Feature {
    /// The piece lands on this file.
    ToFile(Role, u8),
    /// The piece lands on this rank.
    ToRank(Role, u8),
    /// The piece leaves the back rank.
    Develops(Role),
    /// The piece goes backwards.
    Retreats(Role),
    /// The piece moves when little material is left.
    MovesInEndgame(Role),
    /// The squares that the piece travels.
    Travels(Role),
    /// The squares by which the piece comes nearer to the other king.
    NearsKing(Role),
    /// It takes this piece.
    Captures(Role),
    /// It takes the piece that has just moved.
    CapturesLastMoved,
    /// It takes back.
    Recaptures,
    /// It takes with this piece, and the exchange is even.
    Trades(Role),
    /// The exchange wins at least a pawn.
    WinsPawn,
    /// The exchange wins at least two pawns.
    WinsPiece,
    /// The exchange loses at least a pawn.
    LosesPawn,
    /// The exchange loses at least two pawns.
    LosesPiece,
    /// It takes this piece out of danger, safely.
    Rescues(Role),
    /// It safely attacks this piece, which is undefended or worth more.
    Threatens(Role),
    /// It safely attacks the piece that has just moved.
    AttacksLastMoved,
    /// It leaves a piece other than the one moved to be won, though it was in danger already.
    IgnoresThreat,
    /// It gives check.
    Checks,
    /// It gives mate.
    Mates,
    /// It castles.
    Castles,
    /// It moves the king, which could still have castled.
    ForfeitsCastling,
    /// It promotes to a queen.
    Queens,
    /// It promotes to something else.
    Underpromotes,
    /// It moves the same piece as the player's last move.
    MovesAgain,
    /// It takes that move back.
    Returns,
    /// The squares between its start and the opponent's last move.
    StartsFarFromLastMove,
    /// The squares between its end and the opponent's last move.
    EndsFarFromLastMove,
    /// The pawns by which a quiet, safe move raises the evaluation.
    Improves,

    /// Every drawback has this.
    Drawback,
    /// How far ahead the player is, from 0 to 1.
    Ahead,
    /// How far behind the player is, from 0 to 1.
    Behind,
    /// The reply wins the piece that was moved.
    ReplyWinsMovedPiece,
    /// The reply wins something else.
    ReplyWinsOtherPiece,
    /// It wins it with the piece that the opponent moved last.
    ReplyByLastMoved,
    /// It wins it with a pawn.
    ReplyByPawn,
    /// It wins it from four or more squares away.
    ReplyIsLong,
    /// It wins it by going backwards.
    ReplyIsBackward,
    /// It wins it along a line that one of the last two moves opened.
    ReplyIsDiscovered,
    /// It wins what the moved piece was defending.
    DefenderLeft,
    /// The reply starts a combination with a capture that wins nothing by itself.
    ReplyStartsCombination,
    /// The reply gives check.
    ReplyChecks,
    /// The reply gives mate.
    ReplyMates,
    /// The best move, which this one passes over, simply wins material.
    MissesCapture,
    /// The best move gives up material.
    MissesSacrifice,
}
