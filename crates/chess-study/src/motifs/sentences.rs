//! Tactics in a coach's words.

use std::fmt;

use chess_core::{PlacedPiece, Role};

use super::words::{LONGEST_LINE, list, number};
use super::{Fact, Gain, Tactic};

impl Tactic {
    /// The tactic as something to allow or miss: `Nc7+, which forks the king and the rook`, or
    /// `mate in two with Qh7+`.
    pub fn as_object(&self) -> String {
        match self.gain {
            Gain::Mate(moves) => format!("{} with {}", self.mate_name(moves), self.play.text(1)),
            Gain::Material(_) => {
                let (plies, effect) = self.effect();
                format!("{}, which {effect}", self.play.text(plies))
            }
        }
    }

    /// The ply of the capture that completes the gain, if its words spell out the line just that far.
    pub(crate) fn named_capture(&self) -> Option<usize> {
        let (plies, _) = self.effect();
        self.winning_ply().filter(|&ply| ply + 1 == plies)
    }

    /// How many plies to spell out, and what the last of them does.
    fn effect(&self) -> (usize, String) {
        let material = match &self.gain {
            Gain::Mate(1) => {
                return (1, format!("is {}", self.mate_name(1).replace(" in one", "")));
            }
            &Gain::Mate(moves) => return (1, format!("forces {}", self.mate_name(moves))),
            Gain::Material(material) => material,
        };
        match (self.facts.first(), self.play.winning_capture()) {
            (Some((ply, Fact::ThreatensMate)), _) if *ply < LONGEST_LINE => {
                (ply + 1, format!("threatens mate and wins {material}"))
            }
            // The first piece is only traded, and the gain comes later in the exchange.
            (Some((_, Fact::Takes(_))), Some(ply @ 1..LONGEST_LINE))
                if self.play.is_taken_back(0) =>
            {
                (ply + 1, format!("wins {material}"))
            }
            (Some((_, Fact::Takes(_))), _) if material.has_cost() || self.play.is_taken_back(0) => {
                (1, format!("wins {material}"))
            }
            (Some((ply, fact)), _) if *ply < LONGEST_LINE => (ply + 1, fact.to_string()),
            (Some((_, Fact::Promotes(_))), _) => (1, "leads to a pawn's promotion".to_owned()),
            (_, Some(ply)) if ply < LONGEST_LINE => (ply + 1, format!("wins {material}")),
            _ => (1, format!("goes on to win {material}")),
        }
    }

    fn mate_name(&self, moves: u32) -> String {
        let pattern = match self.facts.first() {
            Some((_, Fact::MatesOnBackRank)) => "a back-rank ",
            Some((_, Fact::Smothers)) => "a smothered ",
            _ => "",
        };
        format!("{pattern}mate in {}", number(moves as usize))
    }
}

/// A sentence: `After Bxf7+ Kxf7, Ng5+ forks the king and the queen.`
impl fmt::Display for Tactic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (plies, effect) = self.effect();
        if plies > 1 {
            write!(formatter, "After {}, ", self.play.text(plies - 1))?;
        }
        write!(formatter, "{} {effect}.", self.play.san(plies - 1))
    }
}

/// What the move does: `forks the king and the rook`.
impl fmt::Display for Fact {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let the = |piece: &PlacedPiece| format!("the {}", piece.piece.role);
        formatter.write_str(&match self {
            Self::Takes(piece) => format!("wins {}", placed(*piece)),
            Self::Forks(targets) => format!("forks {}", all_of(targets)),
            Self::AttacksPastPin { targets, pinned } => {
                format!("attacks {} while {} is pinned", all_of(targets), placed(*pinned))
            }
            Self::Pins { pinned, behind } => format!("pins {} to {}", placed(*pinned), the(behind)),
            Self::AttacksPinned { pinned, behind } => {
                format!("attacks {} while it is pinned to {}", placed(*pinned), the(behind))
            }
            Self::TakesPastPin { taken, pinned, behind } => {
                let role = taken.piece.role;
                let pinned = placed(*pinned);
                format!("takes a {role}, as {pinned} is pinned to {}", the(behind))
            }
            Self::Skewers { front, behind } if front.piece == behind.piece => {
                format!("skewers two {}s", front.piece.role)
            }
            Self::Skewers { front, behind } => {
                format!("skewers {} and {}", the(front), the(behind))
            }
            Self::Discovers { by, target } if target.piece.role == Role::King => {
                format!("uncovers a check from the {by}")
            }
            Self::Discovers { by, target } => {
                format!("uncovers the {by}'s attack on {}", placed(*target))
            }
            Self::Traps(piece) => format!("traps {}", placed(*piece)),
            Self::RemovesDefenderOf(piece) => format!("removes a defender of {}", placed(*piece)),
            Self::ThreatensMate => "threatens mate".to_owned(),
            Self::Promotes(Role::Queen) => "makes a new queen".to_owned(),
            Self::Promotes(role) => format!("promotes to a {role}"),
            Self::MatesOnBackRank => "mates on the back rank".to_owned(),
            Self::Smothers => "smothers the king".to_owned(),
        })
    }
}

/// `the knight on e5`.
pub(crate) fn placed(piece: PlacedPiece) -> String {
    format!("the {} on {}", piece.piece.role, piece.square)
}

/// `the king and two rooks`, from pieces that are in order.
fn all_of(pieces: &[PlacedPiece]) -> String {
    let groups = pieces.chunk_by(|one, other| one.piece == other.piece).map(|group| match group {
        [piece] => format!("the {}", piece.piece.role),
        _ => format!("{} {}s", number(group.len()), group[0].piece.role),
    });
    list(&groups.collect::<Vec<_>>())
}
