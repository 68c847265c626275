//! The causes of errors, by names that stay the same from release to release.

use std::fmt;
use std::str::FromStr;

use chess_core::excerpt;
use chess_core::tree::Comment;

/// What went wrong with a move. It prints as what the player did, `ignoring a threat`, and parses
/// from its [name](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cause {
    /// The opponent can now force mate.
    AllowedMate,
    /// The mover could have forced mate.
    MissedMate,
    /// The piece that moved can simply be taken.
    HangingPiece,
    /// The pawn that moved can simply be taken.
    HangingPawn,
    /// The move captures, and loses more when it is taken back.
    LosingCapture,
    /// The opponent wins material with a move that would also have followed a pass.
    IgnoredThreat,
    /// The piece that moved was guarding what the opponent now takes or uses.
    DefenderMoved,
    /// The move stands between a defender and what it guarded.
    DefenderBlocked,
    /// A defender has two jobs, and cannot do both.
    DefenderOverloaded,
    /// A check or an offer draws a defender away.
    DefenderDeflected,
    /// The piece that moved stood in the way of the opponent's winning move.
    OpenedLine,
    /// The opponent wins material in some other way.
    AllowedTactic,
    /// The mover could have won material by simply taking it.
    MissedCapture,
    /// The mover could have won material in some other way.
    MissedTactic,
    /// The opponent makes two threats at once, though no gain is certain.
    AllowedDoubleAttack,
    /// The mover could have done so.
    MissedDoubleAttack,
    /// The best move takes on the same square with another piece.
    WrongRecapture,
    /// The opponent puts in a forcing move before taking back.
    AllowedInBetweenMove,
    /// The mover should have put in a forcing move before taking.
    MissedInBetweenMove,
    /// A trade leads to an ending that is lost.
    LostEnding,
    /// A trade turns an advantage into a drawn ending.
    DrawnEnding,
    /// The move trades pieces that the mover needed.
    BadTrade,
    /// A trade would have ended an attack, or reached a better ending.
    MissedTrade,
    /// The move gives or allows stalemate.
    Stalemate,
    /// The move draws by repetition.
    Repetition,
    /// The opponent draws by checking for ever.
    AllowedPerpetualCheck,
    /// The mover could have drawn by checking for ever.
    MissedPerpetualCheck,
    /// The opponent's passed pawn gets far.
    AllowedPassedPawn,
    /// The mover's passed pawn could have got far.
    MissedPassedPawn,
    /// The opponent gets at the mover's king.
    AllowedAttack,
    /// The mover could have got at the opponent's king.
    MissedAttack,
    /// The move pushes one of the pawns that cover the mover's king.
    WeakenedKing,
    /// The mover's king has to move, or does, before it has castled.
    LostCastling,
    /// Castling was best, and the king stays in the centre.
    DelayedCastling,
    /// The mover's pawns are doubled or isolated.
    WreckedPawns,
    /// The mover could have done that to the opponent.
    MissedPawnDamage,
    /// One of the mover's pieces is left with next to no moves.
    PieceShutIn,
    /// The opponent gains time by chasing a piece.
    LostTime,
    /// The mover could have gained time with a threat.
    MissedTempo,
    /// The opponent gets a lasting pin, though it wins nothing at once.
    AllowedPin,
    /// The mover could have had such a pin.
    MissedPin,
    /// An enemy piece settles on an outpost, or among the mover's pawns.
    AllowedInvasion,
    /// The mover's piece could have settled on such a square.
    MissedInvasion,
    /// The opponent strikes at the mover's pawns with a pawn.
    AllowedPawnBreak,
    /// The mover could have done so.
    MissedPawnBreak,
    /// The opponent's rook gets an open file.
    ConcededOpenFile,
    /// The mover's rook could have had one.
    MissedOpenFile,
    /// The best move brings out a piece while several are at home, and this move does not.
    SlowDevelopment,
    /// The move takes a piece back to where it has far fewer moves.
    PassivePiece,
    /// In an ending, the better move gives the king a better place.
    KingPlacement,
}

/// A name that is no [`Cause`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a known cause")]
pub struct UnknownCause(String);

/// Each cause with its name and its words, in the order of the enum.
const TABLE: &[(Cause, &str, &str)] = &[
    (Cause::AllowedMate, "allowedMate", "allowing a mate"),
    (Cause::MissedMate, "missedMate", "missing a mate"),
    (Cause::HangingPiece, "hangingPiece", "leaving a piece to be taken"),
    (Cause::HangingPawn, "hangingPawn", "leaving a pawn to be taken"),
    (Cause::LosingCapture, "losingCapture", "capturing at a loss"),
    (Cause::IgnoredThreat, "ignoredThreat", "ignoring a threat"),
    (Cause::DefenderMoved, "defenderMoved", "moving a defender away"),
    (Cause::DefenderBlocked, "defenderBlocked", "cutting off a defender"),
    (Cause::DefenderOverloaded, "defenderOverloaded", "overloading a defender"),
    (Cause::DefenderDeflected, "defenderDeflected", "letting a defender be drawn away"),
    (Cause::OpenedLine, "openedLine", "opening a line for the opponent"),
    (Cause::AllowedTactic, "allowedTactic", "allowing a tactic"),
    (Cause::MissedCapture, "missedCapture", "missing a capture"),
    (Cause::MissedTactic, "missedTactic", "missing a tactic"),
    (Cause::AllowedDoubleAttack, "allowedDoubleAttack", "allowing a double attack"),
    (Cause::MissedDoubleAttack, "missedDoubleAttack", "missing a double attack"),
    (Cause::WrongRecapture, "wrongRecapture", "taking with the wrong piece"),
    (Cause::AllowedInBetweenMove, "allowedInBetweenMove", "allowing an in-between move"),
    (Cause::MissedInBetweenMove, "missedInBetweenMove", "missing an in-between move"),
    (Cause::LostEnding, "lostEnding", "trading into a lost ending"),
    (Cause::DrawnEnding, "drawnEnding", "trading into a drawn ending"),
    (Cause::BadTrade, "badTrade", "making the wrong trade"),
    (Cause::MissedTrade, "missedTrade", "missing a good trade"),
    (Cause::Stalemate, "stalemate", "giving stalemate"),
    (Cause::Repetition, "repetition", "repeating a better position"),
    (Cause::AllowedPerpetualCheck, "allowedPerpetualCheck", "allowing perpetual check"),
    (Cause::MissedPerpetualCheck, "missedPerpetualCheck", "missing perpetual check"),
    (Cause::AllowedPassedPawn, "allowedPassedPawn", "letting a passed pawn go"),
    (Cause::MissedPassedPawn, "missedPassedPawn", "not using a passed pawn"),
    (Cause::AllowedAttack, "allowedAttack", "letting in an attack on the king"),
    (Cause::MissedAttack, "missedAttack", "passing up an attack on the king"),
    (Cause::WeakenedKing, "weakenedKing", "weakening the king"),
    (Cause::LostCastling, "lostCastling", "losing the right to castle"),
    (Cause::DelayedCastling, "delayedCastling", "putting off castling"),
    (Cause::WreckedPawns, "wreckedPawns", "getting weak pawns"),
    (Cause::MissedPawnDamage, "missedPawnDamage", "not weakening the opponent's pawns"),
    (Cause::PieceShutIn, "pieceShutIn", "getting a piece shut in"),
    (Cause::LostTime, "lostTime", "losing a tempo"),
    (Cause::MissedTempo, "missedTempo", "missing a gain of time"),
    (Cause::AllowedPin, "allowedPin", "walking into a pin"),
    (Cause::MissedPin, "missedPin", "missing a lasting pin"),
    (Cause::AllowedInvasion, "allowedInvasion", "letting a piece in"),
    (Cause::MissedInvasion, "missedInvasion", "missing a strong square"),
    (Cause::AllowedPawnBreak, "allowedPawnBreak", "allowing a pawn break"),
    (Cause::MissedPawnBreak, "missedPawnBreak", "missing a pawn break"),
    (Cause::ConcededOpenFile, "concededOpenFile", "giving up an open file"),
    (Cause::MissedOpenFile, "missedOpenFile", "not taking an open file"),
    (Cause::SlowDevelopment, "slowDevelopment", "neglecting development"),
    (Cause::PassivePiece, "passivePiece", "retreating to a passive square"),
    (Cause::KingPlacement, "kingPlacement", "misplacing the king in an ending"),
];

impl Cause {
    /// Every cause.
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|&(cause, ..)| cause)
    }

    /// Its name in JSON and PGN, such as `ignoredThreat`.
    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    /// The comment `[%cause ignoredThreat]`. It says `none` where there is no cause.
    pub(in crate::review) fn comment(cause: Option<Self>) -> Comment {
        Comment::new(&format!("[%cause {}]", cause.map_or("none", Self::name)))
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(TABLE[*self as usize].2)
    }
}

impl FromStr for Cause {
    type Err = UnknownCause;

    fn from_str(name: &str) -> Result<Self, UnknownCause> {
        let found = Self::all().find(|cause| cause.name() == name);
        found.ok_or_else(|| UnknownCause(excerpt(name.as_bytes())))
    }
}
