//! The units of score and of time that the rulesets share.

/// What an apple scores, before any multiplier.
pub(super) const POINTS_PER_APPLE: u32 = 10;
/// How long a step takes on the game's own clock. A dashing step takes one beat.
pub(super) const BEATS_PER_STEP: u32 = 3;
