//! Judging a position without looking ahead.
//!
//! The evaluation counts features of each side, such as a knight on an outpost, and adds up their
//! weights. Every weight has a middlegame and an endgame value, which are blended by the
//! material left; [`weight`] explains its other parts. [`breakdown`] gives the counts themselves,
//! which is what fitting the weights needs.

#![expect(clippy::inline_always, reason = "a search spends much of its time here")]

pub mod weight;

mod cache;
mod endgame;
mod geometry;
mod king;
mod passers;
mod pieces;
mod side;
mod structure;
mod term;
mod threats;
mod weights;

pub(super) use cache::StructureCache;
pub use term::Term;

use chess_core::{Bitboard, Color, Position, Role};
use side::Side;
use weight::{FULL_PHASE, Sum};

/// No evaluation is further from zero, however many queens there are.
const LIMIT: i32 = 20_000;

/// The lead of the side to move, in centipawns.
pub fn evaluate(position: &Position) -> i32 {
    evaluate_with(position, structure::tally(position))
}

/// The same as [`evaluate`], and quicker.
pub(super) fn evaluate_cached(position: &Position, cache: &mut StructureCache) -> i32 {
    evaluate_with(position, cache.sums(position))
}

fn evaluate_with(position: &Position, structure: [Sum; 2]) -> i32 {
    let for_white = endgame::against_lone_king(position).unwrap_or_else(|| {
        endgame::with_spoils(position, weighted_lead(position, tally(position, structure)))
    });
    position.turn().pick(for_white, -for_white).clamp(-LIMIT, LIMIT)
}

/// What an evaluation is made from. The arrays have White first.
#[derive(Clone, Debug, PartialEq)]
pub struct Breakdown {
    /// Each side's features.
    pub features: [Vec<Feature>; 2],
    /// The share of the middlegame weights in the blend, from 0 to 1.
    pub middlegame: f32,
    /// The share of each side's lead that would count: below 1 in endings known to be drawn.
    pub winnability: [f32; 2],
}

/// Something that counts for or against a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feature {
    /// What kind of thing it is.
    pub term: Term,
    /// Which of the term's [weights](Term::weights) applies.
    pub index: usize,
    /// How many times.
    pub count: i32,
}

/// What [`evaluate`] adds up; `None` when a lone king is being mated, which needs no weights.
pub fn breakdown(position: &Position) -> Option<Breakdown> {
    let winnability = |color| endgame::winnability(position, color) as f32;
    endgame::against_lone_king(position).is_none().then(|| Breakdown {
        features: tally(position, structure::tally(position)),
        middlegame: phase(position) as f32 / FULL_PHASE as f32,
        winnability: Color::ALL.map(|color| winnability(color) / endgame::WINNABLE as f32),
    })
}

/// Receives one side's features.
trait Tally: Default {
    fn add(&mut self, term: Term, index: usize, count: i32);

    /// Adds a feature once for each of `squares`.
    #[inline(always)]
    fn add_each(&mut self, term: Term, index: usize, squares: Bitboard) {
        self.add(term, index, squares.len() as i32);
    }
}

impl Tally for Sum {
    #[inline(always)]
    fn add(&mut self, term: Term, index: usize, count: i32) {
        self.add_times(&term.weights()[index], count as i16);
    }
}

impl Tally for Vec<Feature> {
    fn add(&mut self, term: Term, index: usize, count: i32) {
        if count != 0 {
            self.push(Feature { term, index, count });
        }
    }
}

/// Adds the other features of White and of Black to `tallies` of the [`structure`].
#[inline]
fn tally<T: Tally>(position: &Position, mut tallies: [T; 2]) -> [T; 2] {
    let mut sides = Color::ALL.map(|color| Side::new(position, color));
    // The pieces come first, because judging them finds out what each side attacks.
    for (side, tally) in sides.iter_mut().zip(&mut tallies) {
        pieces::judge(position, side, tally);
    }
    for (us, tally) in sides.iter().zip(&mut tallies) {
        let them = &sides[(!us.color).index()];
        passers::judge(position, us, them, tally);
        king::judge(position, us, them, tally);
        threats::judge(position, us, them, tally);
    }
    tallies[position.turn().index()].add(Term::Tempo, 0, 1);
    tallies
}

/// White's lead.
fn weighted_lead(position: &Position, [white, black]: [Sum; 2]) -> i32 {
    let phase = phase(position);
    let lead = white.worth(black, phase) - black.worth(white, phase);
    let leader = if lead >= 0 { Color::White } else { Color::Black };
    let (ahead, behind) = leader.pick((white, black), (black, white));
    ahead.scale(behind, lead) * endgame::winnability(position, leader) / endgame::WINNABLE
}

/// Counts 1 for each minor piece, 2 for each rook and 4 for each queen.
fn phase(position: &Position) -> i32 {
    let minors = position.by_role(Role::Knight) | position.by_role(Role::Bishop);
    let (rooks, queens) = (position.by_role(Role::Rook), position.by_role(Role::Queen));
    ((minors.len() + 2 * rooks.len() + 4 * queens.len()) as i32).min(FULL_PHASE)
}
