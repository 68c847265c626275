//! Numbers that differ from launch to launch.

use std::hash::{BuildHasher, RandomState};

/// Six digits, which are easy to pass on.
pub(crate) fn random_seed() -> u64 {
    entropy() % 1_000_000
}

pub(super) fn entropy() -> u64 {
    RandomState::new().hash_one(())
}
