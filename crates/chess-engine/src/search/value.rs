//! The numbers that the search compares.

use std::ops::Neg;

use crate::Score;

/// How the side to move stands: centipawns or, near [`MATE`], the distance to a mate.
pub(crate) type Value = i32;

/// The longest line that is searched.
pub(super) const MAX_PLY: usize = 120;

pub(super) const DRAW: Value = 0;
/// The value of mating at the root. Each ply of delay costs one, so quicker mates are preferred.
pub(super) const MATE: Value = 32_000;
pub(super) const INFINITY: Value = MATE + 1;

/// The value of being mated at `ply`.
pub(super) const fn mated_at(ply: usize) -> Value {
    ply as Value - MATE
}

/// Whether either side mates.
pub(super) const fn is_mate(value: Value) -> bool {
    value.abs() > MATE - 1_000
}

/// Whether the side to move is mated.
pub(super) const fn is_loss(value: Value) -> bool {
    value < 0 && is_mate(value)
}

/// A `value` beyond `beta` that no search has confirmed is believed only halfway.
pub(super) const fn soften(value: Value, beta: Value) -> Value {
    if is_mate(value) || is_mate(beta) { value } else { value.midpoint(beta) }
}

pub(super) const fn to_score(value: Value) -> Score {
    if is_mate(value) {
        Score::Mate(value.signum() * ((MATE - value.abs() + 1) / 2))
    } else {
        Score::Centipawns(value)
    }
}

/// The values that matter: the side to move is already sure of `alpha`, and its opponent will not
/// allow `beta`. `-window` is the opponent's.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: Value,
    pub(super) beta: Value,
}

impl Window {
    pub(super) const FULL: Self = Self { alpha: -INFINITY, beta: INFINITY };

    /// The null window that only asks whether the value is above `alpha`.
    pub(super) const fn above(alpha: Value) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    /// Whether there is room for an exact value, as there is only on the principal variation.
    pub(super) const fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }
}

impl Neg for Window {
    type Output = Self;

    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}
