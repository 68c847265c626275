//! The statistics for a program to read.

use chess_app::words::statistics::opening_after;
use chess_core::CastlingNotation;
use chess_study::explorer::{Statistics, Tally};
use chess_study::openings::{self, Opening};
use cli_support::json;
use serde::Serialize;

#[derive(Serialize)]
struct Root<'a> {
    fen: String,
    #[serde(flatten)]
    games: Games,
    moves: Vec<Continuation<'a>>,
}

#[derive(Serialize)]
struct Continuation<'a> {
    san: &'a str,
    uci: String,
    #[serde(flatten)]
    games: Games,
}

/// The games that reached a position, and its name.
#[derive(Serialize)]
struct Games {
    #[serde(rename = "games")]
    count: u64,
    white: u64,
    draws: u64,
    black: u64,
    rating: Option<u16>,
    eco: Option<&'static str>,
    opening: Option<&'static str>,
}

impl Games {
    fn new(tally: &Tally, opening: Option<Opening>) -> Self {
        let &Tally { games: count, white, draws, black, .. } = tally;
        let eco = opening.map(|opening| opening.eco);
        let opening = opening.map(|opening| opening.name);
        Self { count, white, draws, black, rating: tally.mean_rating(), eco, opening }
    }
}

pub(super) fn object(statistics: &Statistics) -> String {
    let position = statistics.position();
    let moves = statistics.continuations().iter().map(|next| Continuation {
        san: &next.san,
        uci: next.played.coordinates(CastlingNotation::Standard),
        games: Games::new(&next.tally, opening_after(statistics, next)),
    });
    let games = Games::new(statistics.total(), openings::at(position));
    json::line(&Root { fen: position.to_string(), games, moves: moves.collect() })
}
