//! The kinds of feature that the evaluation counts.

/// A kind of feature. Each has a list of [weights](Self::weights), in the order given here.
///
/// Ranks count from a side's own back rank. Where there is a weight for each combination of
/// several things, the first counts 1 towards its index, the second 2, the third 4, and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    /// A piece, by role from pawn to queen.
    Material,
    /// By role from knight to queen: having none, one, or more.
    PieceCount,
    /// The number of pawns, up to eight.
    PawnCount,
    /// One bishop against none, one of its colour, one of the other, or two; then bishops of both
    /// colours against none, one, or two.
    Bishops,
    /// A pawn's square, by rank from the second, then by file, mirrored so that its king is on the
    /// right.
    PawnSquare,
    /// A knight's square, by rank, then by file, mirrored likewise.
    KnightSquare,
    /// A bishop's square, likewise.
    BishopSquare,
    /// A rook's square, likewise.
    RookSquare,
    /// A queen's square, likewise.
    QueenSquare,
    /// The king's square, by rank, then by file from the edge.
    KingSquare,
    /// A piece, by role from knight to queen, then by the ranks and by the files to its own king,
    /// each from none to five or more.
    NearOwnKing,
    /// The same for the enemy king.
    NearEnemyKing,
    /// A pawn, by its rank from five behind its own king to five ahead, then by the files to that
    /// king, from none to five or more.
    PawnNearOwnKing,
    /// The same for the enemy king.
    PawnNearEnemyKing,
    /// A knight, by the number of useful squares it reaches.
    KnightMobility,
    /// A bishop, likewise.
    BishopMobility,
    /// A rook, likewise.
    RookMobility,
    /// A queen, likewise.
    QueenMobility,
    /// A bishop, by the number of squares it would reach if only pawns were in its way.
    BishopScope,
    /// A pawn on a bishop's colour: its own, its own that a pawn blocks, or the enemy's.
    PawnOnBishopColor,
    /// For the knights and then the bishops, each combination of: one is on an outpost, one can
    /// move to an outpost, one is right behind a pawn. An outpost is far up the board, where a pawn
    /// defends it and none can attack it.
    MinorPosts,
    /// A rook on a file with no pawns, only the enemy's, its own, or its own that is blocked.
    RookFile,
    /// A pawn, by rank from the second, then each combination of: a pawn defends it, one is beside
    /// it, one blocks it.
    PawnLinks,
    /// The number of files from the leftmost pawn to the rightmost.
    PawnSpread,
    /// A pawn behind another of its side, by file from the edge.
    DoubledPawn,
    /// A pawn with none of its side on the next files: facing an enemy pawn or not, then by file
    /// from the edge.
    IsolatedPawn,
    /// A pawn that its neighbours have left behind and that cannot follow: facing an enemy pawn,
    /// or not.
    BackwardPawn,
    /// A safe central square behind its own pawns.
    Space,
    /// A pawn with an open file and the support to force its way past, by rank from the second.
    CandidatePasser,
    /// A pawn that no enemy pawn can stop, by rank from the second, then by file from the edge.
    PassedPawn,
    /// A passed pawn with another pawn beside it or defending it, by rank from the second.
    ConnectedPasser,
    /// A passed pawn, by rank from the second, then by the steps from its own king to the square
    /// before it.
    PasserFromOwnKing,
    /// The same for the enemy king.
    PasserFromEnemyKing,
    /// A passed pawn, by rank from the second, then: its whole path is free, one step is safe, not
    /// even that, or it is blocked.
    PasserPath,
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
    /// A piece, by role from knight to queen, then by whether it attacks none, one or more of the
    /// squares around the enemy king.
    KingZoneAttack,
    /// The number of those squares that are attacked and poorly defended.
    WeakKingSquares,
    /// Whether the enemy king has no square to go to, one, or more.
    EnemyKingFlights,
    /// With a queen, an empty square on an open line to the enemy king.
    LineToEnemyKing,
    /// Each combination of the roles from knight to queen that could check.
    Checks,
    /// The same for checks that could not simply be taken: first when waiting, then when to move.
    SafeChecks,
    /// An enemy piece pinned against its king, by role.
    Pin,
    /// A piece that could uncover a check, by role.
    Battery,
    /// An attacked piece: when waiting or when to move; then by victim from pawn to queen; then by
    /// cheapest attacker (pawn, minor, rook, other); then by defence (a pawn, enough pieces, too
    /// few, none).
    Threat,
    /// When waiting or when to move: none, one or more pieces that are attacked by a cheaper one,
    /// or attacked and undefended.
    SeriousThreats,
    /// Likewise, the pieces that a pawn could attack with a safe push.
    ThreatByPawnPush,
    /// None, one or more undefended enemy pieces.
    LoosePieces,
    /// Each combination of knight, bishop and rook that could safely attack the enemy queen.
    QueenHarassment,
    /// An attacked square in the enemy's half that the enemy does not hold.
    Territory,
    /// Having the move.
    Tempo,
}

impl Term {
    /// Every term, in the order of their declaration.
    pub const ALL: [Self; 54] = [
        Self::Material,
        Self::PieceCount,
        Self::PawnCount,
        Self::Bishops,
        Self::PawnSquare,
        Self::KnightSquare,
        Self::BishopSquare,
        Self::RookSquare,
        Self::QueenSquare,
        Self::KingSquare,
        Self::NearOwnKing,
        Self::NearEnemyKing,
        Self::PawnNearOwnKing,
        Self::PawnNearEnemyKing,
        Self::KnightMobility,
        Self::BishopMobility,
        Self::RookMobility,
        Self::QueenMobility,
        Self::BishopScope,
        Self::PawnOnBishopColor,
        Self::MinorPosts,
        Self::RookFile,
        Self::PawnLinks,
        Self::PawnSpread,
        Self::DoubledPawn,
        Self::IsolatedPawn,
        Self::BackwardPawn,
        Self::Space,
        Self::CandidatePasser,
        Self::PassedPawn,
        Self::ConnectedPasser,
        Self::PasserFromOwnKing,
        Self::PasserFromEnemyKing,
        Self::PasserPath,
        Self::UnstoppablePasser,
        Self::RookBehindPasser,
        Self::Shelter,
        Self::Storm,
        Self::BlockedStorm,
        Self::KingZoneAttack,
        Self::WeakKingSquares,
        Self::EnemyKingFlights,
        Self::LineToEnemyKing,
        Self::Checks,
        Self::SafeChecks,
        Self::Pin,
        Self::Battery,
        Self::Threat,
        Self::SeriousThreats,
        Self::ThreatByPawnPush,
        Self::LoosePieces,
        Self::QueenHarassment,
        Self::Territory,
        Self::Tempo,
    ];
}
