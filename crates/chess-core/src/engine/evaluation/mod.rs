//! Judging a position without looking ahead.
//!
//! The evaluation counts features of each side, such as a knight on an outpost, and adds up their
//! weights. Every weight has a middlegame and an endgame value, which are blended by the material
//! left. [`breakdown`] gives the counts themselves, which is what fitting the weights needs.

mod endgame;
mod king;
mod passers;
mod pieces;
mod side;
mod structure;
mod term;
mod threats;
mod weights;

pub(super) use structure::StructureCache;
pub use term::Term;

use crate::{Bitboard, Color, Position, Role};
use side::Side;

/// No evaluation is further from zero, however many queens there are.
const LIMIT: i32 = 20_000;
/// The [`phase`] with all the pieces on the board.
const FULL_PHASE: i32 = 24;

/// The lead of the side to move, in centipawns.
pub fn evaluate(position: &Position) -> i32 {
    evaluate_with(position, structure::lead(position))
}

/// The same as [`evaluate`], and quicker.
pub(super) fn evaluate_cached(position: &Position, cache: &mut StructureCache) -> i32 {
    evaluate_with(position, cache.lead(position))
}

fn evaluate_with(position: &Position, structure: Sum) -> i32 {
    let for_white = endgame::against_lone_king(position).unwrap_or_else(|| {
        let lead = weighted_lead(position, structure);
        lead * endgame::winnability(position, leader(lead)) / endgame::WINNABLE
    });
    position.turn().pick(for_white, -for_white).clamp(-LIMIT, LIMIT)
}

/// The parts of an evaluation. White's lead is the sum of each feature's count times its blended
/// weight, times `winnability`.
#[derive(Clone, Debug, PartialEq)]
pub struct Breakdown {
    /// White's features, and Black's with negative counts.
    pub features: Vec<Feature>,
    /// The share of the middlegame weights in the blend, from 0 to 1.
    pub middlegame: f32,
    /// Below 1 in endings that tend to be drawn in spite of a lead.
    pub winnability: f32,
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
    if endgame::against_lone_king(position).is_some() {
        return None;
    }
    let mut features = Vec::new();
    for [white, black] in [structure::tally::<Vec<Feature>>(position), tally(position)] {
        features.extend(white);
        features
            .extend(black.into_iter().map(|feature| Feature { count: -feature.count, ..feature }));
    }
    let lead = weighted_lead(position, structure::lead(position));
    let winnability = endgame::winnability(position, leader(lead));
    Some(Breakdown {
        features,
        middlegame: phase(position) as f32 / FULL_PHASE as f32,
        winnability: winnability as f32 / endgame::WINNABLE as f32,
    })
}

/// Receives one side's features.
trait Tally: Default {
    fn add(&mut self, term: Term, index: usize, count: i32);

    /// Adds a feature once for each of `squares`.
    #[inline]
    fn add_each(&mut self, term: Term, index: usize, squares: Bitboard) {
        self.add(term, index, squares.len() as i32);
    }
}

#[derive(Clone, Copy, Default)]
struct Sum {
    middlegame: i32,
    endgame: i32,
}

impl Sum {
    fn lead([white, black]: [Self; 2]) -> Self {
        Self {
            middlegame: white.middlegame - black.middlegame,
            endgame: white.endgame - black.endgame,
        }
    }
}

impl Tally for Sum {
    #[inline]
    fn add(&mut self, term: Term, index: usize, count: i32) {
        let (middlegame, endgame) = term.weights()[index];
        self.middlegame += count * i32::from(middlegame);
        self.endgame += count * i32::from(endgame);
    }
}

impl Tally for Vec<Feature> {
    fn add(&mut self, term: Term, index: usize, count: i32) {
        self.push(Feature { term, index, count });
    }
}

/// The features of White and of Black, other than those of the [`structure`].
#[inline]
fn tally<T: Tally>(position: &Position) -> [T; 2] {
    let mut tallies = [T::default(), T::default()];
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

/// White's lead, tapered from the middlegame to the endgame.
fn weighted_lead(position: &Position, structure: Sum) -> i32 {
    let (rest, phase) = (Sum::lead(tally(position)), phase(position));
    let (middlegame, endgame) =
        (structure.middlegame + rest.middlegame, structure.endgame + rest.endgame);
    (middlegame * phase + endgame * (FULL_PHASE - phase)) / FULL_PHASE
}

/// Counts 1 for each minor piece, 2 for each rook and 4 for each queen.
fn phase(position: &Position) -> i32 {
    let minors = position.by_role(Role::Knight) | position.by_role(Role::Bishop);
    let (rooks, queens) = (position.by_role(Role::Rook), position.by_role(Role::Queen));
    ((minors.len() + 2 * rooks.len() + 4 * queens.len()) as i32).min(FULL_PHASE)
}

fn leader(lead_of_white: i32) -> Color {
    if lead_of_white >= 0 { Color::White } else { Color::Black }
}
