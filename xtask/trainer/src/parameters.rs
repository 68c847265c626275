//! The network's weights in floating point, as one flat list.
//!
//! Gradients and the optimiser's moments have the same layout, so the optimiser needs to know
//! nothing of it.

use chess_engine::evaluation::network::{
    BIAS_INPUT, HEAD_UNIT, HEADS, Head, INPUT_UNIT, MAX_HEAD_WEIGHT, Network, OUTPUT_SCALE, Row,
    WIDTH,
};
use multiversion::multiversion;
use rand::{Rng, RngExt};

/// No weight is further from zero, so that all fit the engine's integers.
pub(crate) const MAX_WEIGHT: f32 = MAX_HEAD_WEIGHT as f32 / HEAD_UNIT as f32;

const INPUT_ROWS: usize = BIAS_INPUT + 1;
const ROWS: usize = INPUT_ROWS + 2 * HEADS;

/// The rows of the inputs, two rows for each head, and the heads' biases.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Parameters(pub(crate) Vec<f32>);

impl Parameters {
    pub(crate) const LEN: usize = ROWS * WIDTH + HEADS;

    pub(crate) fn zeros() -> Self {
        Self(vec![0.0; Self::LEN])
    }

    /// Where training starts. The heads start alike, so that a neuron serves them all.
    pub(crate) fn random(random: &mut impl Rng) -> Self {
        let mut weights = Self::zeros();
        for input in 0..BIAS_INPUT {
            weights.input_row(input).fill_with(|| random.random_range(-0.04..0.04));
        }
        weights.input_row(BIAS_INPUT).fill(0.1);
        let ours: [f32; WIDTH] = std::array::from_fn(|_| random.random_range(-0.15..0.15));
        for head in 0..HEADS {
            *weights.head_row(head, 0) = ours;
            *weights.head_row(head, 1) = ours.map(|weight| -weight);
        }
        weights
    }

    /// The weights of a `network` that was trained before.
    pub(crate) fn of(network: &Network) -> Self {
        let floats = |row: &Row, unit: i16| row.0.map(|weight| f32::from(weight) / f32::from(unit));
        let inputs = network.rows.iter().flat_map(|row| floats(row, INPUT_UNIT));
        let head_rows = network.heads.iter().flat_map(|head| &head.weights);
        let heads = head_rows.flat_map(|row| floats(row, HEAD_UNIT));
        let biases = network.heads.iter().map(|head| f32::from(head.bias) / OUTPUT_SCALE as f32);
        Self(inputs.chain(heads).chain(biases).collect())
    }

    #[inline]
    pub(crate) fn input_row(&mut self, input: usize) -> &mut [f32; WIDTH] {
        &mut self.0.as_chunks_mut().0[input]
    }

    /// `half` is 0 for the side to move, and 1 for the other.
    #[inline]
    pub(crate) fn head_row(&mut self, head: usize, half: usize) -> &mut [f32; WIDTH] {
        &mut self.0.as_chunks_mut().0[INPUT_ROWS + 2 * head + half]
    }

    #[inline]
    pub(crate) fn head_bias(&mut self, head: usize) -> &mut f32 {
        &mut self.0[ROWS * WIDTH + head]
    }

    /// The nearest network in integers.
    pub(crate) fn quantised(&self) -> Network {
        let (rows, biases) = self.0.as_chunks::<WIDTH>();
        let (inputs, heads) = rows.split_at(INPUT_ROWS);
        let head = |(rows, bias): (&[[f32; WIDTH]], &f32)| Head {
            weights: [round(&rows[0], HEAD_UNIT), round(&rows[1], HEAD_UNIT)],
            bias: (bias * OUTPUT_SCALE as f32).round() as i16,
        };
        Network {
            rows: inputs.iter().map(|row| round(row, INPUT_UNIT)).collect(),
            heads: heads.chunks(2).zip(biases).map(head).collect(),
        }
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn round(weights: &[f32; WIDTH], unit: i16) -> Row {
    // Adding this leaves the rounded number in the low bits, which is much quicker than a cast.
    const SHIFT: f32 = 1.5 * (1 << 23) as f32;
    let mut row = Row([0; WIDTH]);
    for (rounded, weight) in row.0.iter_mut().zip(weights) {
        *rounded = (weight * f32::from(unit) + SHIFT).to_bits() as i16;
    }
    row
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn weights_are_rounded_to_the_nearest_integer() {
        let mut weights = [0.0; WIDTH];
        weights[..4].copy_from_slice(&[0.26, -0.26, MAX_WEIGHT, -MAX_WEIGHT]);
        assert_eq!(round(&weights, HEAD_UNIT).0[..5], [17, -17, 127, -127, 0]);
    }

    #[test]
    fn the_engine_reads_the_network_that_was_written() {
        let mut weights = Parameters::random(&mut Xoshiro256PlusPlus::seed_from_u64(1));
        *weights.head_bias(3) = -0.5;
        let network = weights.quantised();
        assert_eq!(network.heads[3].bias, -100);
        assert_eq!(Network::from_bytes(&network.to_bytes().try_into().unwrap()), network);
        assert_eq!(Parameters::of(&network).quantised(), network);
    }
}
