//! The features that depend on the pawns, the kings and the colours of the bishops alone.

use super::geometry::{ahead, beside, from_edge, which_have_any};
use super::side::Side;
use super::{Tally, Term, passers};
use chess_core::{Bitboard, Color, Position, Role, Square};

/// The files from c to f.
const CENTRAL_FILES: Bitboard = Bitboard(0x3C3C_3C3C_3C3C_3C3C);
const SHADES: [Bitboard; 2] = [Bitboard::LIGHT, Bitboard(!Bitboard::LIGHT.0)];

/// The features of White and of Black.
#[inline(never)]
pub(super) fn tally<T: Tally>(position: &Position) -> [T; 2] {
    let [white, black] = Color::ALL.map(|color| Side::new(position, color));
    [(&white, &black), (&black, &white)].map(|(us, them)| {
        let mut tally = T::default();
        tally.add(Term::KingSquare, 4 * us.rank_of(us.king) + from_edge(us.king.file()), 1);
        each_pawn(us, them, &mut tally);
        formation(us, them, &mut tally);
        weaknesses(us, them, &mut tally);
        shelter(us, them, &mut tally);
        bishops(position, us, them, &mut tally);
        passers::judge_structure(us, them, &mut tally);
        tally
    })
}

/// 1 for a bishop on the light squares, plus 2 for one on the dark.
#[inline]
pub(super) fn shades(position: &Position, color: Color) -> usize {
    which_have_any(SHADES.map(|shade| shade & position.pieces(color, Role::Bishop)))
}

#[inline]
fn bishops(position: &Position, us: &Side, them: &Side, tally: &mut impl Tally) {
    let (ours, theirs) = (shades(position, us.color), shades(position, them.color));
    let rivalry = match (ours, theirs) {
        (0, _) => return,
        (1 | 2, 0) => 0,
        (1, 1) | (2, 2) => 1,
        (1, 2) | (2, 1) => 2,
        (1 | 2, _) => 3,
        (_, 0) => 4,
        (_, 1 | 2) => 5,
        _ => 6,
    };
    tally.add(Term::Bishops, rivalry, 1);
    let bishops = position.pieces(us.color, Role::Bishop);
    for shade in SHADES.into_iter().filter(|&shade| (shade & bishops).any()) {
        let blocked = them.pawns.forward(them.color);
        tally.add_each(Term::PawnOnBishopColor, 0, shade & us.pawns);
        tally.add_each(Term::PawnOnBishopColor, 1, shade & us.pawns & blocked);
        tally.add_each(Term::PawnOnBishopColor, 2, shade & them.pawns);
    }
}

#[inline]
fn each_pawn(us: &Side, them: &Side, tally: &mut impl Tally) {
    for pawn in us.pawns {
        let offset = |king: Square| {
            let ranks = (5 + us.rank_of(pawn)).saturating_sub(us.rank_of(king)).min(10);
            6 * ranks + usize::from(king.file().abs_diff(pawn.file()).min(5))
        };
        tally.add(Term::Material, Role::Pawn.index(), 1);
        tally.add(Term::PawnSquare, us.square_index(pawn) - 8, 1);
        tally.add(Term::PawnNearOwnKing, offset(us.king), 1);
        tally.add(Term::PawnNearEnemyKing, offset(them.king), 1);
        let links = [us.attacked_by(Role::Pawn), beside(us.pawns), them.pawns.forward(them.color)];
        let links = which_have_any(links.map(|squares| squares & Bitboard::of(pawn)));
        tally.add(Term::PawnLinks, 8 * (us.rank_of(pawn) - 1) + links, 1);
    }
}

#[inline]
fn formation(us: &Side, them: &Side, tally: &mut impl Tally) {
    tally.add(Term::PawnCount, us.pawns.len().min(8) as usize, 1);
    let files = ahead(us.pawns, Color::Black).0 as u8;
    let spread = (8 - files.leading_zeros()).saturating_sub(files.trailing_zeros());
    tally.add(Term::PawnSpread, spread as usize, 1);
    let (opposed, behind_own) = (ahead(them.pawns, them.color), ahead(us.pawns, them.color));
    for pawn in us.pawns & beside(opposed) & !(opposed | behind_own) {
        candidate_passer(us, them, pawn, tally);
    }
    for pawn in us.pawns & behind_own {
        tally.add(Term::DoubledPawn, from_edge(pawn.file()), 1);
    }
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
        for pawn in isolated & files {
            tally.add(Term::IsolatedPawn, 4 * index + from_edge(pawn.file()), 1);
        }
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
