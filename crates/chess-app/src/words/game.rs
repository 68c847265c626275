//! Who played a game, where, and how it ended.

use chess_core::live::is_taken_back;
use chess_core::pgn::Tags;
use chess_core::tree::{GameTree, NodeId};
use chess_core::{Color, Ending, Game, GameResult};
use chess_engine::Level;
use chess_study::openings;

use super::excerpt;

/// The name of `side`'s player, or else of the side.
pub fn player(tags: &Tags, side: Color) -> String {
    name(tags, side).to_owned()
}

/// As much of that name as a screen could show.
pub(crate) fn short_name(tags: &Tags, side: Color) -> &str {
    excerpt::of_text(name(tags, side))
}

fn name(tags: &Tags, side: Color) -> &str {
    let tag = side.pick("White", "Black");
    tags.known(tag).unwrap_or(tag)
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
    occasion_parts(tags).collect::<Vec<_>>().join(", ")
}

/// As much of that as a screen could show.
pub(crate) fn short_occasion(tags: &Tags) -> String {
    occasion_parts(tags).map(excerpt::of_text).collect::<Vec<_>>().join(", ")
}

fn occasion_parts(tags: &Tags) -> impl Iterator<Item = &str> {
    [tags.known("Event"), tags.known("Site"), date(tags)].into_iter().flatten()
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
        (_, GameResult::DoubleForfeit) => Ending::DoubleForfeit.to_string(),
        (_, GameResult::Draw) => "Draw".to_owned(),
    };
    let reason = tags.known("Termination").filter(|reason| !reason.eq_ignore_ascii_case("normal"));
    Some(match reason {
        Some(reason) => format!("{verdict} ({reason}). {result}"),
        None => format!("{verdict}. {result}"),
    })
}

/// The opening of the line that leads to `node`.
pub fn opening(tree: &GameTree, node: NodeId) -> Option<String> {
    openings::of_line(tree, node).map(|opening| opening.to_string())
}

/// What to say of a file of the library that cannot be read whole, for this `cause`.
pub fn damaged_library(cause: &str) -> String {
    format!("A file of your library is damaged, and is left as it is: {cause}")
}
