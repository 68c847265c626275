//! The loss, and how each weight changes it.
//!
//! The forward pass is the engine's own, in integers, so the network learns to live with their
//! rounding. The loss is the squared difference in expected points between it and the label.

#![expect(clippy::inline_always, reason = "only inlined code gets its caller's vector width")]

use chess_core::{Color, Role};
use chess_engine::evaluation::network::{
    BIAS_INPUT, HEAD_UNIT, INPUT_UNIT, Network, OUTPUT_SCALE, Perspective, Row, WIDTH, head_index,
};
use multiversion::multiversion;

use crate::parameters::Parameters;
use crate::sample::Sample;

/// So many samples are taken together. Their slopes then stay in the processor's cache while each
/// input sums those that concern it, which is quicker than adding each sample to all its inputs.
const CHUNK: usize = 96;
/// So many floats fit the vector registers at once.
const TILE: usize = 64;

/// A lead of this many centipawns is expected to score 73%. The less it is, the more the network
/// attends to close positions, where the choice of move is made.
const POINTS_SCALE: f32 = 120.0;

/// The slope of the loss by each of one perspective's sums.
#[derive(Clone)]
#[repr(align(64))]
struct Slopes([f32; WIDTH]);

/// The mean loss of the `network` on the `samples`, and its gradient.
#[multiversion(targets("x86_64+avx2+fma+bmi1+popcnt"))]
pub(crate) fn loss_and_gradient(network: &Network, samples: &[Sample]) -> (f32, Parameters) {
    let mut gradient = Parameters::zeros();
    let mut loss = 0.0;
    let weight = 1.0 / samples.len() as f32;
    let mut slopes = vec![Slopes([0.0; WIDTH]); 2 * CHUNK];
    // For each input, the places in `slopes` of the perspectives in which it is on.
    let mut users = vec![Vec::<u8>::new(); BIAS_INPUT + 1];
    for chunk in samples.chunks(CHUNK) {
        for (index, sample) in chunk.iter().enumerate() {
            let places = [2 * index, 2 * index + 1];
            let sums =
                sum_rows(network, sample, |half, input| users[input].push(places[half] as u8));
            let head_index = head_index(sample.piece_count());
            let head = &network.heads[head_index];
            let predicted = expected_points(head.lead([&sums[0], &sums[1]]));
            let error = predicted - expected_points(sample.lead().into());
            loss += weight * error * error;
            let steepness = predicted * (1.0 - predicted) * OUTPUT_SCALE as f32 / POINTS_SCALE;
            let slope = weight * 2.0 * error * steepness;
            *gradient.head_bias(head_index) += slope;
            for half in 0..2 {
                let head_gradient = gradient.head_row(head_index, half);
                let slopes = &mut slopes[places[half]];
                back_through_head(slope, &sums[half], &head.weights[half], head_gradient, slopes);
            }
        }
        for (input, users) in users.iter_mut().enumerate() {
            if !users.is_empty() {
                add_slopes(gradient.input_row(input), &slopes, users);
                users.clear();
            }
        }
    }
    (loss, gradient)
}

#[inline(always)]
fn expected_points(lead: i32) -> f32 {
    1.0 / (1.0 + (-lead as f32 / POINTS_SCALE).exp())
}

/// The sums of White and of Black. `on_input` is given each one's number, with each of its inputs.
#[inline(always)]
fn sum_rows(
    network: &Network,
    sample: &Sample,
    mut on_input: impl FnMut(usize, usize),
) -> [Row; 2] {
    let mut sums = [network.rows[BIAS_INPUT].clone(), network.rows[BIAS_INPUT].clone()];
    for (half, side) in Color::ALL.into_iter().enumerate() {
        let king = sample.pieces().find(|&(piece, _)| piece == Role::King.of(side));
        let perspective = Perspective::new(side, king.expect("each side has a king").1);
        on_input(half, BIAS_INPUT);
        for (piece, square) in sample.pieces() {
            let input = perspective.input(piece, square);
            on_input(half, input);
            sums[half].add(&network.rows[input]);
        }
    }
    sums
}

/// Shares the `slope` at the output among one half of a head's `weights`, and the `sums` behind it.
#[inline(always)]
fn back_through_head(
    slope: f32,
    sums: &Row,
    weights: &Row,
    gradient: &mut [f32; WIDTH],
    slopes: &mut Slopes,
) {
    let neurons = sums.0.iter().zip(&weights.0);
    let results = gradient.iter_mut().zip(&mut slopes.0);
    for ((&sum, &weight), (by_weight, by_sum)) in neurons.zip(results) {
        let clipped = f32::from(sum.clamp(0, INPUT_UNIT)) * f32::from(INPUT_UNIT).recip();
        let weight = f32::from(weight) * f32::from(HEAD_UNIT).recip();
        let steepness = if sum < INPUT_UNIT { 2.0 * clipped } else { 0.0 };
        *by_weight += slope * clipped * clipped;
        *by_sum = slope * weight * steepness;
    }
}

#[inline(always)]
fn add_slopes(gradient: &mut [f32; WIDTH], slopes: &[Slopes], places: &[u8]) {
    for (index, stored) in gradient.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
        let mut tile = *stored;
        for &place in places {
            let part = &slopes[usize::from(place)].0.as_chunks::<TILE>().0[index];
            for (total, slope) in tile.iter_mut().zip(part) {
                *total += slope;
            }
        }
        *stored = tile;
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;

    /// The step is long, because the loss moves in whole centipawns.
    #[test]
    fn the_gradient_predicts_how_the_loss_changes() {
        let position = "r3k3/1pp2ppp/8/4n3/8/2N5/PP3PPP/3R2K1 b - - 0 1".parse().unwrap();
        let samples = [Sample::new(&position, 300)];
        let weights = Parameters::random(&mut Xoshiro256PlusPlus::seed_from_u64(1));
        let (_, gradient) = loss_and_gradient(&weights.quantised(), &samples);
        let heads_start = (BIAS_INPUT + 1) * WIDTH;
        for (part, step) in [(0..heads_start, 0.004), (heads_start..Parameters::LEN, 0.03)] {
            let loss_after = |step: f32| {
                let mut moved = weights.clone();
                for index in part.clone() {
                    moved.0[index] += step * gradient.0[index].signum();
                }
                loss_and_gradient(&moved.quantised(), &samples).0
            };
            let measured = (loss_after(step) - loss_after(-step)) / (2.0 * step);
            let predicted: f32 = gradient.0[part.clone()].iter().map(|slope| slope.abs()).sum();
            assert!((measured / predicted - 1.0).abs() < 0.15, "{measured} and {predicted}");
        }
    }
}
