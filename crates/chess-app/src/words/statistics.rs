//! What was played in many games, and with what results.

use chess_study::explorer::{Continuation, Statistics, Tally};
use chess_study::openings;
use tui_kit::Charset;

/// Among the 256 colours, a white, a grey and a black for a bar of results, which stand out from a
/// dark background and from a light one.
pub const BAR_SHADES: [u8; 3] = [252, 245, 238];

/// The characters that a bar of results is drawn with: for White's wins, draws and Black's wins.
pub fn bar_symbols(charset: Charset) -> [&'static str; 3] {
    charset.pick(["█", "▒", "░"], ["+", "=", "-"])
}

/// The mean rating, or nothing.
pub fn rating(tally: &Tally) -> String {
    tally.mean_rating().map(|rating| rating.to_string()).unwrap_or_default()
}

/// The opening that `continuation` leads into, if that very position has a name.
pub fn opening_after(
    statistics: &Statistics,
    continuation: &Continuation,
) -> Option<openings::Opening> {
    openings::at(&statistics.position().after(continuation.played))
}
