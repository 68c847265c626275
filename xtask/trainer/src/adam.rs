//! The Adam optimiser, which gives rare and common inputs steps of a like size.

use anyhow::{Context, Result, ensure};
use multiversion::multiversion;

use crate::parameters::{MAX_WEIGHT, Parameters};

/// How quickly the running means follow the gradient and its square.
const MEAN_RATE: f32 = 0.1;
const SQUARE_RATE: f32 = 0.002;
/// How strongly each weight is drawn towards zero.
const DECAY: f32 = 0.005;
/// Keeps the means of inputs that are never on from becoming subnormal, and so slow.
const TINY: f32 = 1e-15;

/// All that training needs in order to go on.
#[derive(Debug, PartialEq)]
pub(crate) struct Adam {
    /// How many steps it has taken.
    pub(crate) steps: u64,
    pub(crate) weights: Parameters,
    means: Parameters,
    squares: Parameters,
}

impl Adam {
    pub(crate) fn new(weights: Parameters) -> Self {
        Self { steps: 0, weights, means: Parameters::zeros(), squares: Parameters::zeros() }
    }

    /// Moves each weight against the `gradient`, by at most about the learning `rate`.
    pub(crate) fn descend(&mut self, gradient: &Parameters, rate: f32) {
        self.steps += 1;
        // The running means start from zero, and are too small until they have filled.
        let filled = |rate: f32| 1.0 - (1.0 - rate).powf(self.steps as f32);
        let rate = rate * filled(SQUARE_RATE).sqrt() / filled(MEAN_RATE);
        step(&mut self.weights.0, &mut self.means.0, &mut self.squares.0, &gradient.0, rate);
    }

    /// A checkpoint: the steps, then the three lists, all little-endian.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let numbers = self.weights.0.iter().chain(&self.means.0).chain(&self.squares.0);
        let mut bytes = self.steps.to_le_bytes().to_vec();
        bytes.extend(numbers.flat_map(|number| number.to_le_bytes()));
        bytes
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (steps, rest) = bytes.split_first_chunk().context("it is cut short")?;
        ensure!(rest.len() == 3 * 4 * Parameters::LEN, "it is for a network of another size");
        let mut numbers = rest.as_chunks().0.iter().map(|&number| f32::from_le_bytes(number));
        let mut list = || Parameters(numbers.by_ref().take(Parameters::LEN).collect());
        let steps = u64::from_le_bytes(*steps);
        Ok(Self { steps, weights: list(), means: list(), squares: list() })
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn step(weights: &mut [f32], means: &mut [f32], squares: &mut [f32], gradient: &[f32], rate: f32) {
    let moments = means.iter_mut().zip(squares);
    for ((weight, (mean, square)), slope) in weights.iter_mut().zip(moments).zip(gradient) {
        let slope = slope + TINY;
        *mean += MEAN_RATE * (slope - *mean);
        *square += SQUARE_RATE * (slope * slope - *square);
        let change = *mean / (square.sqrt() + 1e-9) + DECAY * *weight;
        *weight = (*weight - rate * change).clamp(-MAX_WEIGHT, MAX_WEIGHT);
    }
}
