//! What is believed about the weights before any position is seen. It keeps those of rare features
//! sensible.

use chess_core::Role;
use chess_engine::evaluation::Term;
use chess_engine::evaluation::weight::{ENDGAME, MIDDLEGAME, THEMES};

use crate::model::{Weight, add_scaled, compiled_weights, first_index};

/// How hard weights are drawn to their starting values, and to their neighbours.
const SHRINKAGE: f32 = 0.04;
const SMOOTHING: f32 = 0.28;

pub(crate) struct Prior {
    /// The traditional piece values, and little else.
    pub(crate) start: Vec<Weight>,
    /// The pairs of weights that should be alike, such as those of adjacent squares.
    neighbours: Vec<(usize, usize)>,
}

impl Prior {
    pub(crate) fn new() -> Self {
        Self {
            start: starting_weights(),
            neighbours: Term::ALL.into_iter().flat_map(neighbours).collect(),
        }
    }

    /// Adds a `share` of its pull on the `weights` to the `gradient`.
    pub(crate) fn add_pull(&self, weights: &[Weight], share: f32, gradient: &mut [Weight]) {
        let mut pull = |index: usize, towards: Weight, strength: f32| {
            add_scaled(&mut gradient[index], weights[index], strength * share);
            add_scaled(&mut gradient[index], towards, -strength * share);
        };
        for (index, &towards) in self.start.iter().enumerate() {
            pull(index, towards, SHRINKAGE);
        }
        for &(one, other) in &self.neighbours {
            pull(one, weights[other], SMOOTHING);
            pull(other, weights[one], SMOOTHING);
        }
    }
}

fn starting_weights() -> Vec<Weight> {
    let mut weights = vec![Weight::default(); compiled_weights().len()];
    for role in &Role::ALL[..5] {
        let material = &mut weights[first_index(Term::Material) + role.index()];
        material[MIDDLEGAME] = 80.0 * role.points() as f32;
        material[ENDGAME] = material[MIDDLEGAME];
    }
    // A theme below zero has no slope. Every side has one pawn count, which starts them above it.
    for weight in &mut weights[first_index(Term::PawnCount)..][..Term::PawnCount.weights().len()] {
        for [ours, _] in THEMES {
            weight[ours] = 125.0;
        }
    }
    weights
}

fn neighbours(term: Term) -> impl Iterator<Item = (usize, usize)> {
    let [rows, width] = gradual_table(term);
    (0..term.weights().len()).flat_map(move |index| {
        let at = first_index(term) + index;
        let left = (index % width > 0).then(|| (at - 1, at));
        let below = (index / width % rows > 0).then(|| (at - width, at));
        left.into_iter().chain(below)
    })
}

/// The rows and columns of each table of a term's weights across which they change gradually.
fn gradual_table(term: Term) -> [usize; 2] {
    let len = term.weights().len();
    match term {
        Term::PawnSquare
        | Term::KnightSquare
        | Term::BishopSquare
        | Term::RookSquare
        | Term::QueenSquare => [len / 8, 8],
        Term::KingSquare | Term::Shelter => [len / 4, 4],
        Term::PawnNearOwnKing | Term::PawnNearEnemyKing => [len / 6, 6],
        Term::NearOwnKing | Term::NearEnemyKing => [6, 6],
        Term::PasserFromOwnKing | Term::PasserFromEnemyKing => [1, 8],
        Term::PassedPawn => [1, 4],
        Term::KnightMobility
        | Term::BishopMobility
        | Term::RookMobility
        | Term::QueenMobility
        | Term::BishopScope
        | Term::WeakKingSquares => [1, len],
        _ => [1, 1],
    }
}
