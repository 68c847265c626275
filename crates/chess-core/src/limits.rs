//! How large a game may be.

/// The most text that one game may take: 16 MiB.
pub const MAX_GAME_BYTES: usize = 16 << 20;

/// See [`GameTree::MAX_MOVES`](crate::tree::GameTree::MAX_MOVES).
pub(crate) const MAX_MOVES: usize = 200_000;

/// How deep variations may nest.
pub const MAX_VARIATION_DEPTH: usize = 1_000;

/// How many tags a game may have.
pub const MAX_TAGS: usize = 1_000;

/// How many comments and NAGs a game may have and still be [parsed](crate::pgn::GameText::parse) into a tree.
pub const MAX_NOTES: usize = 500_000;

/// How much text its comments and tags may hold: 4 MiB.
pub const MAX_TEXT_BYTES: usize = 4 << 20;

/// How many warnings are listed for one game, and how many faults beside its main line.
pub const MAX_WARNINGS: usize = 100;
