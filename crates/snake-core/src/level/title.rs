//! Telling a title above a level from the first row of its drawing.

use super::symbol::{self, FLOOR, WALL};

/// What people put around a title.
const ORNAMENTS: [char; 4] = ['#', '=', '-', '*'];

/// The words of `line`, if it is a title. Letters that are no tiles must outnumber its walls and
/// dots, so that a row with a slip in it is reported, and is never taken for a title and dropped.
pub(super) fn title(line: &str) -> Option<&str> {
    let words = line.split_whitespace().filter(|word| !word.trim_matches(ORNAMENTS).is_empty());
    let tiles = words.flat_map(str::chars).map(|typed| (typed, symbol::standard(typed)));
    let letters = tiles.clone().filter(|(typed, tile)| tile.is_none() && typed.is_alphabetic());
    let scenery = tiles.filter(|(_, tile)| matches!(tile, Some(WALL | FLOOR)));
    if letters.count() <= scenery.count().max(1) {
        return None;
    }
    Some(without_ornaments(line))
}

pub(super) fn without_ornaments(line: &str) -> &str {
    line.trim_matches(|letter: char| letter.is_whitespace() || ORNAMENTS.contains(&letter))
}
