//! What a repertoire's file holds, in words.

use chess_files::repertoires::Summary;
use chess_study::repertoire::Repertoire;

use super::moves::numbered;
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

/// A line for each of its first few faults, and one that counts the rest.
pub fn repertoire_warnings(summary: &Summary) -> Vec<String> {
    first_few(summary.faults.iter().chain(&summary.cut).cloned().collect())
}

/// The same for the moves that `book` warns of in one place, and plays in another.
pub fn disputed_moves(book: &Repertoire) -> Vec<String> {
    let mut lines = Vec::new();
    for entry in book.entries() {
        for warning in &entry.warnings {
            let Some(chapters) = warning.dispute() else { continue };
            let [marked, unmarked] = chapters.map(|index| &book.chapters()[index].title);
            let played = numbered(&entry.position, warning.played);
            lines.push(format!(
                "{played} is marked as an error in \"{marked}\", so it is wrong in \"{unmarked}\" \
                 too, and what follows it there is not drilled."
            ));
        }
    }
    first_few(lines)
}

fn first_few(mut lines: Vec<String>) -> Vec<String> {
    const MOST_LINES: usize = 20;
    if lines.len() > MOST_LINES {
        let rest = lines.drain(MOST_LINES..).count();
        lines.push(format!("and {rest} more"));
    }
    lines
}
