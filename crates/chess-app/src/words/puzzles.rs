//! What both a review and a run of puzzles say of the puzzles that wait.

use chess_study::puzzles::Progress;

use super::numbers::{counted, grouped};

/// That `count` waiting puzzles have made room for new ones.
pub fn dropped_puzzles(count: usize) -> String {
    let limit = grouped(Progress::MAX_REPEATS as u64);
    let dropped = counted(count as u64, "puzzle");
    format!("At most {limit} can wait, so the {dropped} that you know best will not come back.")
}
