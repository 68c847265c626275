//! Words and figures that several subjects share.

use chess_study::statistics::{ENOUGH_GAMES, Tally};

use crate::words::{counted, grouped};

/// `1 game` or `2,100 games`.
pub(super) fn count(count: usize, noun: &str) -> String {
    counted(count as u64, noun)
}

/// `2,100`.
pub(super) fn figure(count: usize) -> String {
    grouped(count as u64)
}

/// `42%`, for a `share` from 0 to 1.
pub(super) fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// `54%`, or for a handful of games only their points: `1.5/4`.
pub(super) fn score(tally: Tally) -> String {
    if tally.games() < ENOUGH_GAMES {
        return format!("{}/{}", tally.points(), tally.games());
    }
    percent(tally.score().mean())
}

/// `text` as the start of a sentence.
pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
