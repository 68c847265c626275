//! Logistic regression: the weights whose evaluations best predict how the games went.
//!
//! The fit starts from the traditional piece values and nothing else, so the weights that are
//! compiled in reach the result only through the games they played.

use std::collections::BTreeMap;

use chess_core::engine::evaluation::{Term, breakdown};
use chess_core::{Position, Role};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::sample::Sample;

/// A middlegame and an endgame value.
pub(crate) type Weight = [f32; 2];

/// The lead in centipawns at which the odds of winning are e to 1. It fixes the unit.
const SCALE: f32 = 160.0;
/// How much of a position's target comes from later in its game, for each ply of the way.
const FORESIGHT: f32 = 0.95;
/// How hard weights are drawn to their starting values, and to their [`neighbours`].
const SHRINKAGE: f32 = 0.15;
const SMOOTHING: f32 = 1.5;
const EPOCHS: usize = 30;
const BATCH: usize = 2_048;
/// The first step in centipawns; later ones shrink to nothing.
const STEP: f32 = 2.0;

/// A position as the fit sees it.
pub(crate) struct Example {
    /// The index of a weight, and how much more often White has its feature than Black.
    counts: Box<[(u16, i16)]>,
    /// What a middlegame and an endgame weight each contribute.
    blend: Weight,
    /// White's expected points.
    target: f32,
}

impl Example {
    /// The examples from the samples of one game.
    ///
    /// Its result is mostly chance as far as an early position goes, and that position's own score
    /// says little that is new. So the target is a fading mean of the scores that followed, as in
    /// TD(λ) learning.
    pub(crate) fn from_game(samples: &[Sample]) -> impl Iterator<Item = Self> {
        let mut later = samples.last().map_or((0, 0.0), |last| (last.ply() + 1, last.result));
        samples.iter().rev().filter_map(move |sample| {
            let (share, now) =
                (FORESIGHT.powi(later.0 - sample.ply()), expected_points(sample.score as f32));
            later = (sample.ply(), share * later.1 + (1.0 - share) * now);
            Self::new(&sample.position, later.1)
        })
    }

    fn new(position: &Position, target: f32) -> Option<Self> {
        let parts = breakdown(position)?;
        let mut counts = BTreeMap::<u16, i16>::new();
        for feature in &parts.features {
            let index = first_index(feature.term) + feature.index;
            *counts.entry(index as u16).or_default() += feature.count as i16;
        }
        Some(Self {
            counts: counts.into_iter().filter(|&(_, count)| count != 0).collect(),
            blend: [parts.middlegame, 1.0 - parts.middlegame]
                .map(|share| share * parts.winnability),
            target,
        })
    }

    /// The predicted points less the target.
    fn error(&self, weights: &[Weight]) -> f32 {
        let mut sums = [0.0; 2];
        for &(index, count) in &self.counts {
            add_scaled(&mut sums, weights[usize::from(index)], count.into());
        }
        expected_points(sums[0] * self.blend[0] + sums[1] * self.blend[1]) - self.target
    }
}

/// The weights of every term, one after another.
pub(crate) fn compiled_weights() -> Vec<Weight> {
    let pairs = Term::ALL.into_iter().flat_map(Term::weights);
    pairs.map(|&(middlegame, endgame)| [middlegame.into(), endgame.into()]).collect()
}

/// Where the weights of `term` start in such a list.
pub(crate) fn first_index(term: Term) -> usize {
    Term::ALL[..term as usize].iter().map(|earlier| earlier.weights().len()).sum()
}

/// The mean squared error in points.
pub(crate) fn loss(weights: &[Weight], examples: &[Example]) -> f64 {
    let squares = examples.iter().map(|example| f64::from(example.error(weights)).powi(2));
    squares.sum::<f64>() / examples.len() as f64
}

/// Descends the gradient of the cross-entropy in small batches.
pub(crate) fn fit(examples: &mut [Example]) -> Vec<Weight> {
    let start = starting_weights();
    let (mut weights, mut optimizer) = (start.clone(), Adam::new(start.len()));
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    for epoch in 0..EPOCHS {
        examples.shuffle(&mut random);
        let step = STEP * (1.0 - epoch as f32 / EPOCHS as f32).powi(2);
        for batch in examples.chunks(BATCH) {
            let mut gradient = gradient(&weights, batch);
            regularize(&mut gradient, &weights, &start, batch.len() as f32 / examples.len() as f32);
            optimizer.descend(&mut weights, &gradient, step);
        }
    }
    weights
}

fn starting_weights() -> Vec<Weight> {
    let mut weights = vec![[0.0; 2]; compiled_weights().len()];
    for role in &Role::ALL[..5] {
        weights[first_index(Term::Material) + role.index()] = [100.0 * role.points() as f32; 2];
    }
    weights
}

fn gradient(weights: &[Weight], batch: &[Example]) -> Vec<Weight> {
    let mut gradient = vec![[0.0; 2]; weights.len()];
    for example in batch {
        let error = example.error(weights);
        for &(index, count) in &example.counts {
            add_scaled(&mut gradient[usize::from(index)], example.blend, error * f32::from(count));
        }
    }
    gradient
}

/// Keeps the weights of rare features sensible. A batch bears its `share` of the pull.
fn regularize(gradient: &mut [Weight], weights: &[Weight], start: &[Weight], share: f32) {
    let mut pull = |index: usize, towards: Weight, strength: f32| {
        add_scaled(&mut gradient[index], weights[index], strength * share);
        add_scaled(&mut gradient[index], towards, -strength * share);
    };
    for (index, &towards) in start.iter().enumerate().skip(Term::Material.weights().len()) {
        pull(index, towards, SHRINKAGE);
    }
    for (one, other) in neighbours() {
        pull(one, weights[other], SMOOTHING);
        pull(other, weights[one], SMOOTHING);
    }
}

/// The pairs of weights that should be alike, such as those of adjacent squares.
fn neighbours() -> impl Iterator<Item = (usize, usize)> {
    Term::ALL.into_iter().flat_map(|term| {
        let (first, len, width) = (first_index(term), term.weights().len(), row_width(term));
        let across =
            (1..len).filter(move |index| index % width != 0).map(|index| (index - 1, index));
        let down = (width..len).map(move |index| (index - width, index));
        let pairs = across.chain(down).filter(move |_| is_gradual(term));
        pairs.map(move |(one, other)| (first + one, first + other))
    })
}

/// How many of a term's weights make a row, if they are a table; otherwise all of them.
pub(crate) fn row_width(term: Term) -> usize {
    match term {
        Term::PawnSquare
        | Term::KnightSquare
        | Term::BishopSquare
        | Term::RookSquare
        | Term::QueenSquare
        | Term::KingSquare
        | Term::Shelter => 4,
        _ => term.weights().len(),
    }
}

/// Whether each of a term's weights stands for a little more of something than the one before.
fn is_gradual(term: Term) -> bool {
    let mobilities =
        [Term::KnightMobility, Term::BishopMobility, Term::RookMobility, Term::QueenMobility];
    row_width(term) < term.weights().len() || mobilities.contains(&term)
}

/// The Adam optimiser, which gives rare and common features steps of a like size.
struct Adam {
    /// For each value, the running means of its gradient and of that gradient's square.
    moments: Vec<(f32, f32)>,
}

impl Adam {
    fn new(weights: usize) -> Self {
        Self { moments: vec![(0.0, 1.0); 2 * weights] }
    }

    fn descend(&mut self, weights: &mut [Weight], gradient: &[Weight], step: f32) {
        let values = weights.as_flattened_mut().iter_mut().zip(gradient.as_flattened());
        for ((value, slope), (mean, square)) in values.zip(&mut self.moments) {
            *mean += 0.1 * (slope - *mean);
            *square += 0.01 * (slope * slope - *square);
            *value -= step * *mean / (square.sqrt() + 1e-6);
        }
    }
}

fn expected_points(lead: f32) -> f32 {
    1.0 / (1.0 + (-lead / SCALE).exp())
}

fn add_scaled(sum: &mut Weight, addend: Weight, factor: f32) {
    sum[0] += addend[0] * factor;
    sum[1] += addend[1] * factor;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_known_weight_is_recovered() {
        // In these games a pawn is worth 60 centipawns, where the fit starts from 100.
        let (index, lead) = (first_index(Term::Material), 60.0);
        let example = |count: i16| Example {
            counts: Box::new([(index as u16, count)]),
            blend: [0.5, 0.5],
            target: expected_points(lead * f32::from(count)),
        };
        let mut examples: Vec<Example> =
            (0..20_000).map(|serial| example(serial % 5 - 2)).collect();
        let [middlegame, endgame] = fit(&mut examples)[index];
        assert!((middlegame - lead).abs() < 1.0 && (endgame - lead).abs() < 1.0, "{middlegame}");
    }
}
