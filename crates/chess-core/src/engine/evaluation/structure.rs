//! The features that depend on the pawns and kings alone, and a cache of their sums.

use super::side::{Side, ahead, beside, from_edge};
use super::{Sum, Tally, Term};
use crate::{Bitboard, Color, Position, Role, Square};

/// The files from c to f.
const CENTRAL_FILES: Bitboard = Bitboard(0x3C3C_3C3C_3C3C_3C3C);
const CACHE_BITS: u32 = 11;

/// Most moves leave the pawns and kings alone, so a search meets few structures, each many times.
pub(in crate::engine) struct StructureCache(Vec<(Structure, Sum)>);

/// The pawns and king of White, those of Black, and the two kings.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Structure([Bitboard; 3]);

impl StructureCache {
    pub(in crate::engine) fn new() -> Self {
        Self(vec![Default::default(); 1 << CACHE_BITS])
    }

    /// White's [`lead`].
    #[inline]
    pub(super) fn lead(&mut self, position: &Position) -> Sum {
        let kings = position.by_role(Role::King);
        let both = kings | position.by_role(Role::Pawn);
        let [white, black] = Color::ALL.map(|color| both & position.by_color(color));
        let mix = |hash: u64, squares: Bitboard| {
            (hash.rotate_left(32) ^ squares.0).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        let structure = Structure([white, black, kings]);
        let slot =
            &mut self.0[(structure.0.into_iter().fold(0, mix) >> (64 - CACHE_BITS)) as usize];
        if slot.0 != structure {
            *slot = (structure, lead(position));
        }
        slot.1
    }
}

/// The sum of White's features less Black's.
pub(super) fn lead(position: &Position) -> Sum {
    Sum::lead(tally(position))
}

/// The features of White and of Black.
pub(super) fn tally<T: Tally>(position: &Position) -> [T; 2] {
    let [white, black] = Color::ALL.map(|color| Side::new(position, color));
    [(&white, &black), (&black, &white)].map(|(us, them)| {
        let mut tally = T::default();
        tally.add(Term::KingSquare, us.square_index(us.king), 1);
        pawns(us, them, &mut tally);
        weaknesses(us, them, &mut tally);
        shelter(us, them, &mut tally);
        tally
    })
}

#[inline]
fn pawns(us: &Side, them: &Side, tally: &mut impl Tally) {
    for pawn in us.pawns {
        tally.add(Term::Material, Role::Pawn.index(), 1);
        tally.add(Term::PawnSquare, us.square_index(pawn) - 4, 1);
    }
    for pawn in us.pawns & us.attacked_by(Role::Pawn) {
        tally.add(Term::DefendedPawn, us.rank_of(pawn) - 2, 1);
    }
    for pawn in us.pawns & us.pawns.east() {
        tally.add(Term::PawnsAbreast, us.rank_of(pawn) - 1, 1);
    }
    let (opposed, behind_own) = (ahead(them.pawns, them.color), ahead(us.pawns, them.color));
    for pawn in us.pawns & beside(opposed) & !(opposed | behind_own) {
        candidate_passer(us, them, pawn, tally);
    }
    tally.add_each(Term::DoubledPawn, 0, us.pawns & behind_own);
    let sheltered = behind_own & !them.attacked_by(Role::Pawn) & !us.pawns;
    tally.add_each(Term::Space, 0, sheltered & CENTRAL_FILES);
}

/// A pawn with as many helpers on the next files as it has enemies to get past.
#[inline]
fn candidate_passer(us: &Side, them: &Side, pawn: Square, tally: &mut impl Tally) {
    let sentries = beside(ahead(Bitboard::of(pawn), us.color)) & them.pawns;
    let helpers = beside(ahead(Bitboard::of(pawn).forward(us.color), them.color)) & us.pawns;
    let is_supported = if sentries.several() { helpers.several() } else { helpers.any() };
    tally.add(Term::CandidatePasser, us.rank_of(pawn) - 1, is_supported.into());
}

/// Pawns that no other can defend. They are weaker still where no enemy pawn hides them.
#[inline]
fn weaknesses(us: &Side, them: &Side, tally: &mut impl Tally) {
    let opposed = ahead(them.pawns, them.color);
    let level_or_ahead = us.pawns | ahead(us.pawns, us.color);
    let isolated = us.pawns & !beside(level_or_ahead | ahead(us.pawns, them.color));
    let held_back = them.attacked_by(Role::Pawn).forward(them.color);
    let backward = us.pawns & held_back & !beside(level_or_ahead) & !isolated;
    for (index, files) in [opposed, !opposed].into_iter().enumerate() {
        tally.add_each(Term::IsolatedPawn, index, isolated & files);
        tally.add_each(Term::BackwardPawn, index, backward & files);
    }
}

/// The nearest pawn of each side on the three files before our king.
#[inline]
fn shelter(us: &Side, them: &Side, tally: &mut impl Tally) {
    let king_rank = Bitboard::rank(us.king.rank());
    let in_front = king_rank | ahead(king_rank, us.color);
    let middle = us.king.file().clamp(1, 6);
    for file in middle - 1..=middle + 1 {
        let nearest_rank = |pawns: Bitboard| {
            let pawns = pawns & in_front & Bitboard::file(file);
            us.color.pick(pawns.first(), pawns.last()).map_or(0, |pawn| us.rank_of(pawn))
        };
        let (ours, theirs) = (nearest_rank(us.pawns), nearest_rank(them.pawns));
        tally.add(Term::Shelter, 4 * ours.min(4) + from_edge(file), 1);
        let is_blocked = ours > 0 && theirs == ours + 1;
        tally.add(if is_blocked { Term::BlockedStorm } else { Term::Storm }, theirs, 1);
    }
}
