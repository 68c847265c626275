//! The kinds of feature that the evaluation counts.

/// A kind of feature. Each has a list of [weights](Self::weights), in the order given here.
///
/// Ranks count from a side's own back rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    /// A piece, by role from pawn to queen.
    Material,
    /// A pawn's square, by rank from the second, then by file from the edge.
    PawnSquare,
    /// A knight's square, by rank, then by file from the edge.
    KnightSquare,
    /// A bishop's square, likewise.
    BishopSquare,
    /// A rook's square, likewise.
    RookSquare,
    /// A queen's square, likewise.
    QueenSquare,
    /// The king's square, likewise.
    KingSquare,
    /// A knight, by the number of useful squares it reaches.
    KnightMobility,
    /// A bishop, likewise.
    BishopMobility,
    /// A rook, likewise.
    RookMobility,
    /// A queen, likewise.
    QueenMobility,
    /// Each step between a piece and its own king, by role from knight to queen.
    DistanceFromOwnKing,
    /// Each step between a piece and the enemy king, likewise.
    DistanceFromEnemyKing,
    /// A knight or a bishop far up the board, which a pawn defends and none can drive off.
    Outpost,
    /// A knight or a bishop right behind a pawn.
    BehindPawn,
    /// Bishops on both colours.
    BishopPair,
    /// A pawn on its own bishop's colour: free to move, or blocked.
    PawnOnBishopColor,
    /// A rook on a file with no pawns, or with only the enemy's.
    RookOnOpenFile,
    /// Each pawn on the board beyond ten, for each piece by role from knight to queen.
    PawnsPerPiece,
    /// A pawn behind another of its side.
    DoubledPawn,
    /// A pawn with none of its side on the next files: facing an enemy pawn, or not.
    IsolatedPawn,
    /// A pawn that its neighbours have left behind and that cannot follow, likewise.
    BackwardPawn,
    /// A pawn that another defends, by rank from the third.
    DefendedPawn,
    /// Two pawns side by side, by rank from the second.
    PawnsAbreast,
    /// A pawn with an open file and the support to force its way past, by rank from the second.
    CandidatePasser,
    /// A pawn that no enemy pawn can stop, by rank from the second.
    PassedPawn,
    /// Each step from its own king to the square before a passed pawn, likewise.
    PasserFromOwnKing,
    /// Each step from the enemy king to that square, likewise.
    PasserFromEnemyKing,
    /// A passed pawn with a piece in front of it, likewise.
    BlockedPasser,
    /// A passed pawn that can safely take one step, likewise.
    PasserWithSafeStep,
    /// A passed pawn whose whole path the enemy leaves alone, likewise.
    PasserWithFreePath,
    /// A passed pawn that outruns a king with no piece to help it.
    UnstoppablePasser,
    /// A rook right behind a passed pawn: its own, or the enemy's.
    RookBehindPasser,
    /// The nearest pawn on each file before its king, by rank (none, then second to fifth or
    /// beyond), then by file from the edge.
    Shelter,
    /// The nearest enemy pawn on each of those files, by rank (none, then second to seventh).
    Storm,
    /// The same, where one of the king's pawns blocks it.
    BlockedStorm,
    /// An attacked square around the enemy king, by role from knight to queen.
    KingZoneAttack,
    /// The square of the pressure on the enemy king: without a queen, or with one.
    KingDanger,
    /// A poorly defended square around the enemy king that is attacked.
    WeakKingSquare,
    /// A square on the enemy king's wing that is attacked: once, or more often.
    WingAttack,
    /// A square on its own king's wing that is defended.
    WingDefence,
    /// A square on an open line to its own king: when the enemy has no queen, or has one.
    KingExposure,
    /// Having a square to check from without being taken, by role from knight to queen.
    SafeCheck,
    /// Having any other check, likewise.
    UnsafeCheck,
    /// A pawn's attack, by victim from pawn to queen: first when waiting, then when to move.
    ThreatByPawn,
    /// A knight's or a bishop's attack, likewise.
    ThreatByMinor,
    /// A rook's attack, likewise.
    ThreatByRook,
    /// The king's attack on an undefended piece.
    ThreatByKing,
    /// Any attack on an undefended piece: when waiting, or when to move.
    Hanging,
    /// A piece that a pawn could attack with a safe push.
    ThreatByPawnPush,
    /// A square that both sides attack and the enemy does not hold firmly.
    ContestedSquare,
    /// A safe central square behind its own pawns.
    Space,
    /// Having the move.
    Tempo,
}

impl Term {
    /// Every term, in the order of their declaration.
    pub const ALL: [Self; 53] = [
        Self::Material,
        Self::PawnSquare,
        Self::KnightSquare,
        Self::BishopSquare,
        Self::RookSquare,
        Self::QueenSquare,
        Self::KingSquare,
        Self::KnightMobility,
        Self::BishopMobility,
        Self::RookMobility,
        Self::QueenMobility,
        Self::DistanceFromOwnKing,
        Self::DistanceFromEnemyKing,
        Self::Outpost,
        Self::BehindPawn,
        Self::BishopPair,
        Self::PawnOnBishopColor,
        Self::RookOnOpenFile,
        Self::PawnsPerPiece,
        Self::DoubledPawn,
        Self::IsolatedPawn,
        Self::BackwardPawn,
        Self::DefendedPawn,
        Self::PawnsAbreast,
        Self::CandidatePasser,
        Self::PassedPawn,
        Self::PasserFromOwnKing,
        Self::PasserFromEnemyKing,
        Self::BlockedPasser,
        Self::PasserWithSafeStep,
        Self::PasserWithFreePath,
        Self::UnstoppablePasser,
        Self::RookBehindPasser,
        Self::Shelter,
        Self::Storm,
        Self::BlockedStorm,
        Self::KingZoneAttack,
        Self::KingDanger,
        Self::WeakKingSquare,
        Self::WingAttack,
        Self::WingDefence,
        Self::KingExposure,
        Self::SafeCheck,
        Self::UnsafeCheck,
        Self::ThreatByPawn,
        Self::ThreatByMinor,
        Self::ThreatByRook,
        Self::ThreatByKing,
        Self::Hanging,
        Self::ThreatByPawnPush,
        Self::ContestedSquare,
        Self::Space,
        Self::Tempo,
    ];
}
