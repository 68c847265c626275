//! Departures as JSON, an object a game.

use chess_study::repertoire::LeftBy;
use cli_support::json;
use serde::Serialize;

use super::game::CheckedGame;

#[derive(Serialize)]
struct JsonGame<'a> {
    file: &'a str,
    game: u64,
    white: Option<&'a str>,
    black: Option<&'a str>,
    date: Option<&'a str>,
    result: String,
    /// The player's.
    color: &'static str,
    left_by: &'static str,
    played: Option<String>,
    expected: Vec<String>,
    /// The number of the move that is next in `fen`.
    move_number: Option<u32>,
    /// How many moves of both sides lead to `fen`.
    plies: Option<usize>,
    /// The last position that the repertoire has.
    fen: Option<String>,
}

/// The object for `game`, on one line.
pub(super) fn line(game: &CheckedGame) -> String {
    let departure = game.departure.as_ref();
    let [white, black] = game.names.each_ref().map(Option::as_deref);
    let expected = departure.into_iter().flat_map(|departure| {
        departure.expected.iter().map(|&expected| departure.position.san(expected))
    });
    let object = JsonGame {
        file: &game.file,
        game: game.number,
        white,
        black,
        date: game.date.as_deref(),
        result: game.result.to_string(),
        color: game.side.adjective(),
        left_by: match game.left_by() {
            LeftBy::You => "you",
            LeftBy::Opponent => "opponent",
            LeftBy::Nobody => "nobody",
        },
        played: departure.and_then(|departure| Some(departure.position.san(departure.played?))),
        expected: expected.collect(),
        move_number: departure.map(|departure| departure.position.move_number().number),
        plies: departure.map(|departure| departure.line.len()),
        fen: departure.map(|departure| departure.position.to_string()),
    };
    json::line(&object)
}
