//! The neural network: its shape, its file and its arithmetic, which the trainer shares.
//!
//! Each of the 768 inputs is a piece on a square, and has a [`Row`] of weights. The rows of the
//! pieces on the board are summed twice, once from each side's [`Perspective`]. Every sum is then
//! clipped and squared, and a [`Head`] weighs the results. It is all in integers, so every
//! processor gives the same scores.

#![expect(clippy::inline_always, reason = "only inlined code gets its caller's vector width")]

use chess_core::{Color, Piece, Square};

/// The number of neurons in each perspective.
pub const WIDTH: usize = 256;
/// The input that is always on, whose row holds the neurons' biases. The pieces' come before it.
pub const BIAS_INPUT: usize = 768;
/// The number of heads. The count of pieces picks one.
pub const HEADS: usize = 8;
/// The integer that stands for 1 in the weights and sums of the inputs.
pub const INPUT_UNIT: i16 = 255;
/// The integer that stands for 1 in a head.
pub const HEAD_UNIT: i16 = 64;
/// No weight of a head is greater, so that its product with a clipped sum fits 16 bits.
pub const MAX_HEAD_WEIGHT: i16 = 127;
/// The centipawns that an output of 1 stands for.
pub const OUTPUT_SCALE: i32 = 200;

/// All the weights.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// By input, up to and including [`BIAS_INPUT`].
    pub rows: Vec<Row>,
    /// By [`head_index`].
    pub heads: Vec<Head>,
}

/// A number for each neuron.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row(pub [i16; WIDTH]);

/// The output layer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Head {
    /// For the neurons of the side to move, then for the other side's.
    pub weights: [Row; 2],
    /// In centipawns.
    pub bias: i16,
}

/// The board as one side sees it: from its own end, and mirrored if that brings its king onto
/// files a to d. So what is learnt on one wing serves on the other.
#[derive(Clone, Copy, Debug)]
pub struct Perspective {
    side: Color,
    is_mirrored: bool,
}

impl Network {
    /// The size of the file: little-endian `i16`s, first the rows, then each head's weights and bias.
    pub const BYTES: usize = 2 * ((BIAS_INPUT + 1) * WIDTH + HEADS * (2 * WIDTH + 1));

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let (numbers, _) = bytes.as_chunks::<2>();
        let (rows, heads) = numbers.split_at((BIAS_INPUT + 1) * WIDTH);
        let row = |numbers: &[[u8; 2]]| {
            Row(std::array::from_fn(|neuron| i16::from_le_bytes(numbers[neuron])))
        };
        let head = |numbers: &[[u8; 2]]| Head {
            weights: [row(numbers), row(&numbers[WIDTH..])],
            bias: i16::from_le_bytes(numbers[2 * WIDTH]),
        };
        Self {
            rows: rows.chunks(WIDTH).map(row).collect(),
            heads: heads.chunks(2 * WIDTH + 1).map(head).collect(),
        }
    }

    /// The contents of the file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut numbers: Vec<i16> = self.rows.iter().flat_map(|row| row.0).collect();
        for head in &self.heads {
            numbers.extend(head.weights.iter().flat_map(|row| row.0));
            numbers.push(head.bias);
        }
        numbers.into_iter().flat_map(i16::to_le_bytes).collect()
    }
}

/// Which head judges a board with this many pieces, kings and pawns included.
#[inline(always)]
pub fn head_index(pieces: usize) -> usize {
    ((pieces - 1) / 4).min(HEADS - 1)
}

impl Row {
    /// Adds `other`, neuron by neuron.
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for (sum, &weight) in self.0.iter_mut().zip(&other.0) {
            *sum = sum.wrapping_add(weight);
        }
    }

    /// Subtracts `old` and adds `new`.
    #[inline(always)]
    pub(super) fn replace(&mut self, old: &Self, new: &Self) {
        for ((sum, &old), &new) in self.0.iter_mut().zip(&old.0).zip(&new.0) {
            *sum = sum.wrapping_sub(old).wrapping_add(new);
        }
    }

    /// Undoes [`add`](Self::add) exactly.
    #[inline(always)]
    pub(super) fn subtract(&mut self, other: &Self) {
        for (sum, &weight) in self.0.iter_mut().zip(&other.0) {
            *sum = sum.wrapping_sub(weight);
        }
    }
}

impl Head {
    /// The lead of the side to move in centipawns, from its `sums` and then the other side's.
    #[inline(always)]
    pub fn lead(&self, sums: [&Row; 2]) -> i32 {
        let mut total = 0;
        for (sums, weights) in sums.into_iter().zip(&self.weights) {
            // Nothing wraps: 256 × 255² × 127 is below 2³¹. Checking would prevent vector code.
            let mut half = 0_i32;
            for (&sum, &weight) in sums.0.iter().zip(&weights.0) {
                let clipped = sum.clamp(0, INPUT_UNIT);
                let weighted = clipped.wrapping_mul(weight);
                half = half.wrapping_add(i32::from(weighted) * i32::from(clipped));
            }
            total += i64::from(half);
        }
        let unit = i64::from(INPUT_UNIT).pow(2) * i64::from(HEAD_UNIT);
        (total * i64::from(OUTPUT_SCALE) / unit) as i32 + i32::from(self.bias)
    }
}

impl Perspective {
    /// That of `side`, whose king is on `king`.
    #[inline(always)]
    pub fn new(side: Color, king: Square) -> Self {
        Self { side, is_mirrored: king.file() >= 4 }
    }

    /// The input for `piece` on `square`.
    #[inline(always)]
    pub fn input(self, piece: Piece, square: Square) -> usize {
        let rank_flip = self.side.pick(0, 0b11_1000);
        let file_flip = if self.is_mirrored { 0b111 } else { 0 };
        let kind = 2 * piece.role.index() + usize::from(piece.color != self.side);
        64 * kind + (square.index() ^ rank_flip ^ file_flip)
    }

    /// Numbers the four perspectives from 0.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        2 * self.side.index() + usize::from(self.is_mirrored)
    }
}
