//! How large a level may be.

/// The largest text that is read.
pub(super) const MAX_BYTES: usize = 1 << 20;
/// The most columns, and the most rows.
pub(super) const MAX_SIDE: usize = 200;
