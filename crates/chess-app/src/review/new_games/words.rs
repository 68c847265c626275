//! What is said of the games that are reviewed together.

use std::time::Duration;

use chess_core::GameResult;
use chess_study::review::Mark;
use cli_support::text::printable;

use super::saving::Reviewed;
use super::tally::Tally;
use crate::words::{self, counted, dropped_puzzles, grouped};

/// What is said while another program is at the job.
pub const WAITING: &str = "Another chess-cli is reviewing your games. Waiting for it to end.";

/// The title and the width of each of a game's [`cells`]. The first few hold words, the rest figures.
pub const COLUMNS: [(&str, u16); 9] = [
    ("Date", 10),
    ("Result", 6),
    ("As", 5),
    ("Opponent", 20),
    ("Accuracy", 8),
    ("?!", 2),
    ("?", 2),
    ("??", 2),
    ("Puzzles", 7),
];

/// How many of the [`COLUMNS`] hold words.
pub const WORD_COLUMNS: usize = 4;

/// How the user did in `game`. It is safe to print.
pub fn cells(game: &Reviewed) -> [String; COLUMNS.len()] {
    let tags = &game.tree.tags;
    let result = match tags.result() {
        GameResult::Draw => "Drawn",
        GameResult::Win(winner) if winner == game.side => "Won",
        _ => "Lost",
    };
    let performance = game.review.performance(game.side);
    let count = |mark| performance.map_or(0, |it| it.count(mark)).to_string();
    [
        printable(words::date(tags).unwrap_or("?")).into_owned(),
        result.to_owned(),
        game.side.to_string(),
        printable(&words::player(tags, !game.side)).into_owned(),
        performance.map_or("-".to_owned(), |it| format!("{:.0}%", it.accuracy)),
        count(Mark::Inaccuracy),
        count(Mark::Mistake),
        count(Mark::Blunder),
        game.puzzles.len().to_string(),
    ]
}

/// Why there is no game to review.
pub fn nothing_to_do(tally: &Tally) -> String {
    match tally {
        Tally { games: 0, .. } => "There is nothing to review: you have no games yet.".to_owned(),
        Tally { own: 0, .. } => {
            "There is nothing to review: no finished game in the library is yours.".to_owned()
        }
        Tally { .. } => "There is nothing new to review.".to_owned(),
    }
}

/// What the job came to, after which `due` mistakes are due.
pub fn summary(tally: &Tally, due: usize) -> String {
    let mut games = counted(tally.new as u64, "game");
    if tally.reviewed < tally.new {
        games = format!("{} of {games}", grouped(tally.reviewed as u64));
    }
    let mut text = match tally.kept.new {
        0 => format!("Reviewed {games}."),
        1 => format!("Reviewed {games}, and kept 1 mistake as a puzzle."),
        new => format!("Reviewed {games}, and kept {} as puzzles.", counted(new as u64, "mistake")),
    };
    if due > 0 && due < tally.kept.new {
        text = format!("{text} They come a few a day, with {} due now.", grouped(due as u64));
    }
    if tally.kept.known > 0 {
        let repeats = counted(tally.kept.known as u64, "repeated position");
        text = format!("{text} Left out {repeats}.");
    }
    if tally.kept.dropped > 0 {
        text = format!("{text} {}", dropped_puzzles(tally.kept.dropped));
    }
    text
}

/// `about 3 minutes left`, once the work that took `elapsed` is enough to tell by.
pub(super) fn time_left(tally: &Tally, elapsed: Duration) -> Option<String> {
    if tally.done < 0.5 {
        return None;
    }
    let seconds = elapsed.as_secs_f64() * (tally.new as f64 - tally.done) / tally.done;
    Some(match (seconds / 60.0).round() as u64 {
        0 => "under a minute left".to_owned(),
        minutes @ ..120 => format!("about {} left", counted(minutes, "minute")),
        minutes => format!("about {} left", counted((minutes + 30) / 60, "hour")),
    })
}

#[cfg(test)]
mod tests {
    use chess_study::puzzles::Kept;

    use super::*;

    #[test]
    fn the_summary_accounts_for_every_puzzle_of_the_table() {
        let kept = Kept { new: 8, known: 3, dropped: 0 };
        let tally = Tally { new: 3, reviewed: 3, kept, ..Tally::default() };
        let expected =
            "Reviewed 3 games, and kept 8 mistakes as puzzles. Left out 3 repeated positions.";
        assert_eq!(summary(&tally, 8), expected);
    }
}
