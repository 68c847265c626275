//! Gradient descent to the weights whose evaluations come nearest to the teacher's.
//!
//! The fit starts from the [`Prior`], so the weights that are compiled in reach the result only
//! through the games they played.

use chess_engine::evaluation::weight::{COLUMNS, ENDGAME, MIDDLEGAME, THEMES};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::adam::Adam;
use crate::model::{Features, Weight};
use crate::prior::Prior;
use crate::sample::Sample;

/// The lead in centipawns at which the odds of winning are e to 1.
const SCALE: f32 = 110.0;
const BATCH: usize = 1_024;
/// The first step; later ones shrink to nothing.
const STEP: f32 = 0.5;
/// For these first batches only the plain worths are fitted. Their large early errors would
/// otherwise drive the themes below zero, where they have no slope to come back by.
const WARM_UP: usize = 300;

/// A position as the fit sees it.
pub(crate) struct Example {
    features: Features,
    /// White's lead according to the teacher.
    target: f32,
}

impl Example {
    pub(crate) fn new(sample: &Sample) -> Option<Self> {
        Some(Self { features: Features::of(&sample.position)?, target: sample.score as f32 })
    }

    /// How hard this `lead` should be pushed down. What matters most is the error in expected
    /// points, but without the error in centipawns all won positions would look alike.
    fn error(&self, lead: f32) -> f32 {
        let points = expected_points(lead);
        (points - expected_points(self.target)) * (4.0 * points * (1.0 - points)).max(0.25)
            + 0.02 * ((lead - self.target) / SCALE).clamp(-2.0, 2.0)
    }
}

/// The mean squared error in expected points.
pub(crate) fn loss(weights: &[Weight], examples: &[Example]) -> f64 {
    let errors = examples.iter().map(|Example { features, target }| {
        expected_points(features.lead(weights).value) - expected_points(*target)
    });
    errors.map(|error| f64::from(error).powi(2)).sum::<f64>() / examples.len() as f64
}

/// Descends the gradient in small batches, going through the examples `epochs` times.
pub(crate) fn fit(examples: &mut [Example], epochs: usize) -> Vec<Weight> {
    let (prior, mut random) = (Prior::new(), Xoshiro256PlusPlus::seed_from_u64(0));
    let (mut weights, mut optimizer) = (prior.start.clone(), Adam::new(prior.start.len()));
    set_themes_apart(&mut weights, &mut random);
    let (mut done, batches) = (0, epochs * examples.len().div_ceil(BATCH));
    for _ in 0..epochs {
        examples.shuffle(&mut random);
        for batch in examples.chunks(BATCH) {
            let mut gradient = gradient(&weights, batch);
            prior.add_pull(&weights, batch.len() as f32 / examples.len() as f32, &mut gradient);
            optimizer.descend(&mut weights, &gradient, steps(done, batches));
            done += 1;
        }
    }
    weights
}

/// Themes that started alike would stay alike.
fn set_themes_apart(weights: &mut [Weight], random: &mut Xoshiro256PlusPlus) {
    for weight in weights {
        for &column in THEMES.as_flattened() {
            weight[column] += random.random_range(-4.0..4.0);
        }
    }
}

fn gradient(weights: &[Weight], batch: &[Example]) -> Vec<Weight> {
    let mut gradient = vec![Weight::default(); weights.len()];
    for example in batch {
        let lead = example.features.lead(weights);
        example.features.add_gradient(&lead, example.error(lead.value), &mut gradient);
    }
    gradient
}

/// How far each column may move, once `done` of the `batches` are.
fn steps(done: usize, batches: usize) -> Weight {
    let step = STEP * (1.0 - done as f32 / batches as f32);
    let mut steps = [if done < WARM_UP { 0.0 } else { step }; COLUMNS];
    (steps[MIDDLEGAME], steps[ENDGAME]) = (step, step);
    steps
}

fn expected_points(lead: f32) -> f32 {
    1.0 / (1.0 + (-lead / SCALE).exp())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_known_worth_is_recovered() {
        // This teacher gives 150 centipawns for the extra pawn, where the fit starts from 80.
        let samples =
            ["4k3/pp6/8/8/8/8/PPP5/4K3 w - - 0 1;150", "4k3/pp6/8/8/8/8/PP6/4K3 w - - 0 1;0"];
        let example = |line: &str| Example::new(&line.parse().unwrap()).unwrap();
        let mut examples: Vec<Example> = samples.repeat(100).into_iter().map(example).collect();
        let weights = fit(&mut examples, 100);
        for Example { features, target } in samples.map(example) {
            let lead = features.lead(&weights).value;
            assert!((lead - target).abs() < 10.0, "{lead} for {target}");
        }
    }
}
