//! The positions that the user really meets.

use chess_core::Color;
use chess_study::repertoire::{EarlyPositions, Reached};

use crate::library::Library;

/// How often the user's games as `side` came to each early position. It reads the whole library.
pub fn positions(library: &Library, side: Color) -> Reached {
    let games = library
        .scan(|game, text| if game.side == Some(side) { EarlyPositions::of(text) } else { None });
    games.value.into_iter().collect()
}
