//! State and typed events, with no drawing and no English.

pub mod analysis;
pub mod play;
pub mod puzzle;
pub mod review;

use rand::TryRng;
use rand::rngs::SysRng;

/// A system with no randomness to give still gets a game, though always the same one.
pub fn random_seed() -> u64 {
    SysRng.try_next_u64().unwrap_or_default()
}
