//! What a repertoire's file holds, in words.

use chess_files::repertoires::Summary;

use super::numbers::counted;

/// `21 chapters, 2,464 moves to learn; 64 model games and 1 exercise left out`.
pub fn repertoire_contents(summary: &Summary) -> String {
    let chapters = counted(summary.chapters as u64, "chapter");
    let moves = counted(summary.moves_to_learn as u64, "move");
    let left_out: Vec<_> = [(summary.model_games, "model game"), (summary.exercises, "exercise")]
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, noun)| counted(count as u64, noun))
        .collect();
    if left_out.is_empty() {
        return format!("{chapters}, {moves} to learn");
    }
    format!("{chapters}, {moves} to learn; {} left out", left_out.join(" and "))
}

/// A line for each of its first few faults and doubts, and one that counts the rest.
pub fn repertoire_warnings(summary: &Summary) -> Vec<String> {
    const MOST_LINES: usize = 20;
    let mut lines = [&summary.faults[..], &summary.doubts].concat();
    if lines.len() > MOST_LINES {
        let rest = lines.drain(MOST_LINES..).count();
        lines.push(format!("and {rest} more"));
    }
    lines
}
