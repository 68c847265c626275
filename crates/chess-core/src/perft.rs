//! Counting move paths, the standard test of a move generator.

use crate::Position;

/// The number of legal move sequences of exactly `depth` plies from `position`.
///
/// ```
/// use chess_core::{Position, perft};
///
/// assert_eq!(perft(&Position::start(), 3), 8_902);
/// ```
pub fn perft(position: &Position, depth: u8) -> u64 {
    match depth {
        0 => 1,
        // Bulk counting: the last moves need not be played.
        1 => position.legal_move_count().into(),
        _ => {
            let mut paths = 0;
            position.for_each_legal_move(|legal| paths += perft(&position.after(legal), depth - 1));
            paths
        }
    }
}
