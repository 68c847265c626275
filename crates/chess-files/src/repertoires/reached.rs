//! The positions that the user really meets.

use chess_core::Color;
use chess_study::repertoire::{EarlyPositions, Reached};

use crate::library::Library;

/// About this many of the latest games count. More would hardly change which positions are common.
const ENOUGH_GAMES: usize = 2_000;

/// How often the user's latest games came to each early position, by the colour that they had.
pub fn positions(library: &Library) -> [Reached; 2] {
    let games = library
        .scan_latest(ENOUGH_GAMES, |game, text| Some((game.side?, EarlyPositions::of(text)?)));
    let (white, black): (Vec<_>, Vec<_>) =
        games.into_iter().partition(|(side, _)| *side == Color::White);
    [white, black].map(|games| games.into_iter().map(|(_, positions)| positions).collect())
}
