//! What both a review and a run of puzzles say of the puzzles that wait.

use chess_study::puzzles::Progress;

use super::numbers::grouped;

/// That `count` waiting puzzles have made room for new ones.
pub fn dropped_puzzles(count: usize) -> String {
    let limit = grouped(Progress::MAX_REPEATS as u64);
    let dropped = if count == 1 { "one".to_owned() } else { grouped(count as u64) };
    format!("At most {limit} puzzles can wait, so the {dropped} you need least will not come back.")
}
