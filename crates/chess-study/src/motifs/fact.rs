//! What a move of a tactic does.

use chess_core::{PlacedPiece, Role};

use super::Motif;

/// What one of the attacker's moves does. Pieces are the defender's, where they stand at that moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    /// It takes a piece, and comes out ahead whatever is taken back.
    Takes(PlacedPiece),
    /// It attacks all of these at once, the greatest first.
    Forks(Vec<PlacedPiece>),
    /// It pins a piece to a greater one.
    Pins {
        /// The piece in front.
        pinned: PlacedPiece,
        /// The piece that it shields.
        behind: PlacedPiece,
    },
    /// It attacks a piece that was pinned already.
    AttacksPinned {
        /// The piece in front.
        pinned: PlacedPiece,
        /// The piece that it shields.
        behind: PlacedPiece,
    },
    /// It takes a piece whose defender is pinned.
    TakesPastPin {
        /// The piece taken.
        taken: PlacedPiece,
        /// Its defender.
        pinned: PlacedPiece,
        /// The piece that the defender shields.
        behind: PlacedPiece,
    },
    /// It attacks several pieces from a square whose guard is pinned.
    AttacksPastPin {
        /// The pieces attacked, the greatest first.
        targets: Vec<PlacedPiece>,
        /// The guard.
        pinned: PlacedPiece,
    },
    /// It attacks a piece that must step aside, and wins the one behind.
    Skewers {
        /// The piece attacked.
        front: PlacedPiece,
        /// The piece won.
        behind: PlacedPiece,
    },
    /// It uncovers another piece's attack.
    Discovers {
        /// The kind of piece that it stood in front of.
        by: Role,
        /// What that piece now attacks.
        target: PlacedPiece,
    },
    /// It attacks a piece that has no safe move.
    Traps(PlacedPiece),
    /// It takes the defender of this piece.
    RemovesDefenderOf(PlacedPiece),
    /// It threatens mate at once, which costs material to stop.
    ThreatensMate,
    /// It promotes a pawn to this.
    Promotes(Role),
    /// It mates along the first rank, behind the king's own men.
    MatesOnBackRank,
    /// It mates with a knight a king that its own men surround.
    Smothers,
}

impl Fact {
    /// The motif that it shows, if that has a name.
    pub fn motif(&self) -> Option<Motif> {
        Some(match self {
            Self::Takes(taken) if taken.piece.role == Role::Pawn => return None,
            Self::ThreatensMate => return None,
            Self::Takes(_) => Motif::HangingPiece,
            Self::Forks(_) => Motif::Fork,
            Self::Pins { .. }
            | Self::AttacksPinned { .. }
            | Self::TakesPastPin { .. }
            | Self::AttacksPastPin { .. } => Motif::Pin,
            Self::Skewers { .. } => Motif::Skewer,
            Self::Discovers { .. } => Motif::DiscoveredAttack,
            Self::Traps(_) => Motif::TrappedPiece,
            Self::RemovesDefenderOf(_) => Motif::CapturingDefender,
            Self::Promotes(_) => Motif::Promotion,
            Self::MatesOnBackRank => Motif::BackRankMate,
            Self::Smothers => Motif::SmotheredMate,
        })
    }
}
