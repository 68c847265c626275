//! The network that Stockfish 15.1 exports: its file, and its arithmetic.
//!
//! The layout is called `HalfKAv2_hm`. Each side sums one row of weights for every piece, chosen by
//! the piece, its square and the square of that side's king. Three small layers follow, of which
//! there is a set for each of eight buckets by the number of pieces.

use std::array;

use anyhow::{Context, Result, ensure};
use chess_core::{Color, Piece, Role, Square};
use multiversion::multiversion;

const WIDTH: usize = 1024;
const BUCKETS: usize = 8;
/// Ten kinds of piece, and the kings as an eleventh.
const INPUTS_PER_KING: usize = 11 * 64;
/// The board is mirrored to bring the king onto files e to h.
const INPUTS: usize = 32 * INPUTS_PER_KING;
/// The version and the hash of the layout, with which the file begins.
const SIGNATURE: [u8; 8] = [0x20, 0x2f, 0xf3, 0x7a, 0xf2, 0x2e, 0x10, 0x1c];

pub(super) struct Network {
    biases: [i16; WIDTH],
    rows: Vec<[i16; WIDTH]>,
    /// What each input adds to the score directly, by bucket.
    material: Vec<[i32; BUCKETS]>,
    heads: Vec<Head>,
}

/// One side's sums over the pieces.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Sums {
    neurons: [i16; WIDTH],
    material: [i32; BUCKETS],
}

/// The layers after the sums.
struct Head {
    first: Layer<WIDTH, 16>,
    second: Layer<32, 32>,
    last: Layer<32, 1>,
}

struct Layer<const IN: usize, const OUT: usize> {
    biases: [i32; OUT],
    weights: [[i16; IN]; OUT],
}

/// The part of the file not yet read.
struct Reader<'a>(&'a [u8]);

impl Network {
    pub(super) fn parse(bytes: &[u8]) -> Result<Self> {
        let mut file = Reader(bytes);
        ensure!(file.bytes()? == SIGNATURE, "it is not a network of Stockfish 15.1");
        for _description in 0..u32::from_le_bytes(file.bytes()?) {
            file.bytes::<1>()?;
        }
        file.skip_hash()?;
        let biases = file.numbers(i16::from_le_bytes)?;
        let rows = (0..INPUTS).map(|_| file.numbers(i16::from_le_bytes)).collect::<Result<_>>()?;
        let material =
            (0..INPUTS).map(|_| file.numbers(i32::from_le_bytes)).collect::<Result<_>>()?;
        let heads = (0..BUCKETS).map(|_| file.head()).collect::<Result<_>>()?;
        Ok(Self { biases, rows, material, heads })
    }

    /// The sums for an empty board.
    pub(super) fn empty_sums(&self) -> Sums {
        Sums { neurons: self.biases, material: [0; BUCKETS] }
    }
}

/// The input for `piece` on `square`, as `side` sees it with its king on `king`.
pub(super) fn input(side: Color, king: Square, piece: Piece, square: Square) -> usize {
    let turn = side.pick(0, 56) ^ if king.file() < 4 { 7 } else { 0 };
    let king = king.index() ^ turn;
    let king_place = 4 * (7 - king / 8) + (7 - king % 8);
    let is_theirs = piece.color != side && piece.role != Role::King;
    let plane = 2 * piece.role.index() + usize::from(is_theirs);
    king_place * INPUTS_PER_KING + 64 * plane + (square.index() ^ turn)
}

/// Adds the rows of some inputs to the `sums`, and takes others away.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn update(network: &Network, sums: &mut Sums, added: &[usize], removed: &[usize]) {
    // A tile stays in registers while the rows pass by.
    for (index, stored) in sums.neurons.as_chunks_mut::<128>().0.iter_mut().enumerate() {
        let mut tile = *stored;
        for &input in added {
            combine(&mut tile, &network.rows[input].as_chunks().0[index], i16::wrapping_add);
        }
        for &input in removed {
            combine(&mut tile, &network.rows[input].as_chunks().0[index], i16::wrapping_sub);
        }
        *stored = tile;
    }
    for &input in added {
        combine(&mut sums.material, &network.material[input], i32::wrapping_add);
    }
    for &input in removed {
        combine(&mut sums.material, &network.material[input], i32::wrapping_sub);
    }
}

#[inline]
fn combine<T: Copy, const N: usize>(sums: &mut [T; N], row: &[T; N], with: impl Fn(T, T) -> T) {
    for (sum, &weight) in sums.iter_mut().zip(row) {
        *sum = with(*sum, weight);
    }
}

/// The lead of the side whose sums are `ours` and which is to move, in Stockfish's inner units.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn output(network: &Network, ours: &Sums, theirs: &Sums, pieces: usize) -> i32 {
    let bucket = (pieces - 1) / 4;
    let head = &network.heads[bucket];
    let mut products = [0; WIDTH];
    for (half, sums) in products.chunks_exact_mut(WIDTH / 2).zip([ours, theirs]) {
        let (left, right) = sums.neurons.split_at(WIDTH / 2);
        for ((product, &left), &right) in half.iter_mut().zip(left).zip(right) {
            *product = (left.clamp(0, 127) * right.clamp(0, 127)) >> 7;
        }
    }
    // The last output of the first layer skips the others. The rest go on both squared and plain.
    let [first @ .., shortcut] = head.first.apply(&products);
    let mut hidden = [0; 32];
    for (index, &value) in first.iter().enumerate() {
        hidden[index] = (i64::from(value).pow(2) >> 19).min(127) as i16;
        hidden[first.len() + index] = clip(value);
    }
    let [positional] = head.last.apply(&head.second.apply(&hidden).map(clip));
    let material = (ours.material[bucket] - theirs.material[bucket]) / 2;
    (material + positional + shortcut * (600 * 16) / (127 * 64)) / 16
}

fn clip(value: i32) -> i16 {
    (value >> 6).clamp(0, 127) as i16
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    #[expect(clippy::inline_always, reason = "only inlined code gets its caller's vector width")]
    #[inline(always)]
    fn apply(&self, inputs: &[i16; IN]) -> [i32; OUT] {
        let mut outputs = self.biases;
        for (output, weights) in outputs.iter_mut().zip(&self.weights) {
            let mut sum = 0;
            for (&weight, &input) in weights.iter().zip(inputs) {
                sum += i32::from(weight) * i32::from(input);
            }
            *output += sum;
        }
        outputs
    }
}

impl Reader<'_> {
    fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (first, rest) = self.0.split_first_chunk().context("the network is cut short")?;
        self.0 = rest;
        Ok(*first)
    }

    fn skip_hash(&mut self) -> Result<()> {
        self.bytes::<4>().map(drop)
    }

    fn numbers<T, const SIZE: usize, const N: usize>(
        &mut self,
        decode: impl Fn([u8; SIZE]) -> T,
    ) -> Result<[T; N]> {
        let (first, rest) =
            self.0.split_at_checked(SIZE * N).context("the network is cut short")?;
        self.0 = rest;
        let (numbers, _) = first.as_chunks();
        Ok(array::from_fn(|index| decode(numbers[index])))
    }

    fn head(&mut self) -> Result<Head> {
        self.skip_hash()?;
        Ok(Head { first: self.layer()?, second: self.layer()?, last: self.layer()? })
    }

    fn layer<const IN: usize, const OUT: usize>(&mut self) -> Result<Layer<IN, OUT>> {
        let biases = self.numbers(i32::from_le_bytes)?;
        let mut weights = [[0; IN]; OUT];
        for row in &mut weights {
            *row = self.numbers(|byte| i8::from_le_bytes(byte).into())?;
        }
        Ok(Layer { biases, weights })
    }
}
