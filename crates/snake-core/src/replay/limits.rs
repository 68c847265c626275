//! How large a replay may be.

/// The largest text that is read.
pub(super) const MAX_BYTES: usize = 4 << 20;
/// The longest game.
pub(super) const MAX_TICKS: u32 = 10_000_000;
/// The most turns, of both snakes together.
pub(super) const MAX_TURNS: usize = 500_000;
