//! The hash by which games are compared.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use chess_core::pgn::MainLine;

use crate::filter::Unreadable;

/// The same in every run, so that the output is too.
pub(super) fn hash_of(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// A hash of a game's start and moves, which are read to their end.
pub(super) fn hash_of_line(main_line: &mut MainLine<'_>) -> Result<u64, Unreadable> {
    let mut line = main_line.position().key();
    while main_line.next_move()?.is_some() {
        // Keys are well mixed already, and this only makes their order count.
        line = line.rotate_left(23).wrapping_mul(5) ^ main_line.position().key();
    }
    Ok(line)
}
