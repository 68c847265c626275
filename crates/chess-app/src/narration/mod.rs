//! Games put into words, the same way on the screens and in plain text.

pub mod analysis;
pub mod annotation;
pub mod collection;
mod exit;
pub mod play;
pub mod position;
pub mod puzzle;
mod reply;
pub mod review;
pub mod typed;

use std::time::Duration;

use chess_core::live::is_taken_back;
use chess_core::pgn::{Nag, Tags};
use chess_core::tree::{Comment, GameTree, NodeId, Notes};
use chess_core::{Color, Ending, Game, GameResult, Move, Position};
use chess_engine::{Analysis, Level};
use chess_study::openings;

pub use self::exit::{ExitMessage, warn};
pub use self::reply::Reply;

/// Below this, a clock shows tenths.
pub const LOW_TIME: Duration = Duration::from_secs(20);

/// `1:05:00`, `4:59` or `0:09.3`.
pub fn clock(remaining: Duration) -> String {
    let seconds = remaining.as_secs();
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        _ if remaining < LOW_TIME => format!("0:{seconds:02}.{}", remaining.subsec_millis() / 100),
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// How long until a running clock that is at `remaining` reads differently.
pub fn until_clock_changes(remaining: Duration) -> Duration {
    let step = if remaining < LOW_TIME { 100 } else { 1000 };
    Duration::from_millis(u64::from(remaining.subsec_millis() % step + 1))
}

/// The name of `side`'s player, or else of the side.
pub fn player(tags: &Tags, side: Color) -> String {
    let tag = side.pick("White", "Black");
    tags.known(tag).unwrap_or(tag).to_owned()
}

/// As much of the date as is known.
pub fn date(tags: &Tags) -> Option<&str> {
    let trimmed = |name| Some(tags.known(name)?.trim_end_matches(['?', '.']));
    ["Date", "UTCDate"].into_iter().filter_map(trimmed).find(|date| !date.is_empty())
}

/// `Keen: level 4, rated 1300`.
pub fn level(level: Level) -> String {
    format!("{}: {}", level.name(), level.label())
}

/// Where and when a game was played.
pub fn occasion(tags: &Tags) -> String {
    let parts = [tags.known("Event"), tags.known("Site"), date(tags)];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// What the comments on a move say to people.
pub fn prose(notes: &Notes) -> String {
    let parts = notes.before.iter().chain(&notes.comments).map(Comment::prose);
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The sign that goes straight after a move, such as `!?`.
pub fn judgement(notes: &Notes) -> String {
    notes.nags.iter().find(|nag| is_judgement(**nag)).map_or(String::new(), Nag::to_string)
}

fn is_judgement(nag: Nag) -> bool {
    (1..=6).contains(&nag.0)
}

/// `23... Nf6`.
pub fn numbered(before: &Position, played: Move) -> String {
    format!("{} {}", before.move_number(), before.san(played))
}

/// The move that leads to `node`, [`numbered`]; `None` at the root.
pub fn move_at(tree: &GameTree, node: NodeId) -> Option<String> {
    tree.step_to(node).map(|(before, played)| numbered(before, played))
}

/// `23... Nf6 24. e5 Nd5`.
pub fn line(start: &Position, moves: impl IntoIterator<Item = Move>) -> String {
    let (mut position, mut words) = (start.clone(), Vec::new());
    for played in moves {
        let needs_number = words.is_empty() || position.turn() == Color::White;
        words.push(if needs_number { numbered(&position, played) } else { position.san(played) });
        position = position.after(played);
    }
    words.join(" ")
}

/// `White wins by checkmate. 1-0`.
pub fn announcement(ending: Ending) -> String {
    format!("{ending}. {}", ending.result())
}

/// How a recorded `game` ended, with the reason if the board or the `tags` give one.
pub fn outcome(game: &Game, tags: &Tags) -> Option<String> {
    if is_taken_back(tags) {
        return Some("All these moves were taken back".to_owned());
    }
    let result = tags.result();
    let verdict = match (game.ending(), result) {
        (Some(ending), _) if [ending.result(), GameResult::Unfinished].contains(&result) => {
            return Some(announcement(ending));
        }
        (_, GameResult::Unfinished) => return None,
        (_, GameResult::Win(winner)) => format!("{winner} wins"),
        (_, GameResult::DoubleForfeit) => chess_core::Ending::DoubleForfeit.to_string(),
        (_, GameResult::Draw) => "Draw".to_owned(),
    };
    let reason = tags.known("Termination").filter(|reason| !reason.eq_ignore_ascii_case("normal"));
    Some(format!(
        "{verdict}{}. {result}",
        reason.map_or(String::new(), |reason| format!(" ({reason})"))
    ))
}

/// The start of the best line in `analysis` of `position`.
pub fn best_line(position: &Position, analysis: &Analysis) -> String {
    /// How much of it is worth showing.
    const PLIES: usize = 8;
    line(position, analysis.best().moves().iter().copied().take(PLIES))
}

/// The opening of the line that leads to `node`, for a screen: `None` too while names are loading.
pub fn opening(tree: &GameTree, node: NodeId) -> Option<String> {
    Some(openings::is_loaded().then(|| openings::of_line(tree, node))??.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_shows_tenths_when_low_and_wakes_only_to_change() {
        for (millis, shown, wait) in [
            (3_900_000, "1:05:00", 1),
            (299_250, "4:59", 251),
            (20_000, "0:20", 1),
            (19_999, "0:19.9", 100),
            (0, "0:00.0", 1),
        ] {
            let remaining = Duration::from_millis(millis);
            assert_eq!(clock(remaining), shown);
            assert_eq!(until_clock_changes(remaining), Duration::from_millis(wait));
        }
    }
}
