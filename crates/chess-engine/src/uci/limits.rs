//! How much the other side may send.

/// The longest line: 1 MiB, several times what the longest possible game needs.
pub const MAX_LINE_BYTES: usize = 1 << 20;
