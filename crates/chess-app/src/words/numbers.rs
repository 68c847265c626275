//! Counts, as they are written in a sentence.

use chess_study::review::Mark;

/// `1,234,567`.
pub fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// `1 game` or `2,100 games`, for a `noun` whose plural takes an s.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `7 inaccuracies, 1 mistake, 0 blunders`.
pub fn mark_counts(count: impl Fn(Mark) -> usize) -> String {
    Mark::ALL.map(|mark| format!("{} {}", count(mark), mark.noun(count(mark)))).join(", ")
}
