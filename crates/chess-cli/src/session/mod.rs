//! State and typed events, with no drawing and no English.

pub(crate) mod analysis;
pub(crate) mod collection;
pub(crate) mod engine;
pub(crate) mod move_entry;
pub(crate) mod play;
pub(crate) mod puzzle;
pub(crate) mod review;

use rand::TryRng;
use rand::rngs::SysRng;

/// A system with no randomness to give still gets a game, though always the same one.
pub(crate) fn random_seed() -> u64 {
    SysRng.try_next_u64().unwrap_or_default()
}
