//! Random numbers that are the same on every platform and in every release.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// What a generator other than the classic one is for. Each use has its own, so that no new rule can
/// move a classic apple. The numbers are part of the replay format.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stream {
    Bonus = 1,
    Duel = 2,
    Level = 3,
    Rival = 4,
}

/// Stored replays depend on every number that this yields. `rand` keeps its named generators
/// stable, but not its range sampling or its shuffle, so those two are written here.
#[derive(Clone, Debug)]
pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub(crate) fn for_stream(seed: u64, stream: Stream) -> Self {
        Self::new(seed ^ ((stream as u64) << 60))
    }

    /// A number in `0..bound`. For a board's bounds the bias is under one in 10¹⁴.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values come from a separate implementation of `SplitMix64` and xoshiro256++.
    #[test]
    fn the_sequence_is_pinned() {
        let mut random = Random::new(2027);
        assert_eq!([40_000, 760, 16, 3].map(|bound| random.below(bound)), [16_753, 628, 14, 2]);
    }
}
