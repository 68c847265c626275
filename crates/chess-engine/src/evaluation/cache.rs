//! A cache of the sums of the [`structure`] features.

use super::Sum;
use super::structure::{self, shades};
use chess_core::{Color, Position, Role};

const CACHE_BITS: u32 = 12;

/// Most moves leave the pawns and kings alone, so a search meets few structures, each many times.
pub(crate) struct StructureCache(Vec<(Structure, [Sum; 2])>);

/// The pawns of White, those of Black, and a number made of the kings' squares and [`shades`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Structure([u64; 3]);

impl StructureCache {
    pub(crate) fn new() -> Self {
        Self(vec![Default::default(); 1 << CACHE_BITS])
    }

    /// The same as [`structure::tally`].
    #[inline]
    pub(super) fn sums(&mut self, position: &Position) -> [Sum; 2] {
        let [white, black] = Color::ALL.map(|color| position.pieces(color, Role::Pawn).0);
        let rest = Color::ALL.into_iter().fold(0, |rest, color| {
            rest << 8 | position.king(color).index() << 2 | shades(position, color)
        });
        let structure = Structure([white, black, rest as u64]);
        let mix = |hash: u64, part: u64| {
            (hash.rotate_left(32) ^ part).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        let slot =
            &mut self.0[(structure.0.into_iter().fold(0, mix) >> (64 - CACHE_BITS)) as usize];
        if slot.0 != structure {
            *slot = (structure, structure::tally(position));
        }
        slot.1
    }
}
