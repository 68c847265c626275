//! Invented games, in each site's form. A test changes their fields to get others.
//!
//! [`USER`] has White in the games with an even number, and Black always mates in two.

use jiff::Timestamp;
use serde_json::{Value, json};

/// The player whose games these are.
pub const USER: &str = "OdilePike";
/// The other player.
pub const OPPONENT: &str = "Tomas_Vale";

/// When the game with this `number` was played, in milliseconds: four a day, from 1 January 2024.
pub fn time(number: u32) -> i64 {
    1_704_067_200_000 + i64::from(number) * 6 * 3_600_000
}

fn players(number: u32) -> [&'static str; 2] {
    if number.is_multiple_of(2) { [USER, OPPONENT] } else { [OPPONENT, USER] }
}

/// A `GameJson`, whose id ends in its `number`.
pub fn lichess(number: u32) -> Value {
    let [white, black] = players(number);
    let player = |name: &str, rating: u32, change: i32| {
        let user = json!({ "name": name, "id": name.to_lowercase() });
        json!({ "user": user, "rating": rating, "ratingDiff": change })
    };
    json!({
        "id": format!("g{number:07}"),
        "rated": true,
        "variant": "standard",
        "speed": "blitz",
        "perf": "blitz",
        "createdAt": time(number),
        "lastMoveAt": time(number) + 20_000,
        "status": "mate",
        "source": "pool",
        "players": { "white": player(white, 1480, -6), "black": player(black, 1510, 5) },
        "winner": "black",
        "opening": { "eco": "A00", "name": "Barnes Opening", "ply": 1 },
        "moves": "f3 e5 g4 Qh4#",
        "clocks": [18003, 18003, 17650, 17925],
        "clock": { "initial": 180, "increment": 2, "totalTime": 260 },
    })
}

/// A game of an archive, whose address ends in its `number`.
pub fn chesscom(number: u32) -> Value {
    let [white, black] = players(number);
    let url = format!("https://www.chess.com/game/live/9{number:07}");
    let ended = Timestamp::from_millisecond(time(number)).unwrap_or_default();
    let date = ended.strftime("%Y.%m.%d");
    let pgn = format!(
        "[Event \"Live Chess\"]\n[Site \"Chess.com\"]\n[Date \"{date}\"]\n[Round \"-\"]\n\
         [White \"{white}\"]\n[Black \"{black}\"]\n[Result \"0-1\"]\n[UTCDate \"{date}\"]\n\
         [UTCTime \"{}\"]\n[WhiteElo \"1180\"]\n[BlackElo \"1210\"]\n[TimeControl \"600\"]\n\
         [Termination \"{black} won by checkmate\"]\n[Link \"{url}\"]\n\n\
         1. f3 {{[%clk 0:09:58.5]}} 1... e5 {{[%clk 0:09:57]}} 2. g4 {{[%clk 0:09:51.2]}} \
         2... Qh4# {{[%clk 0:09:55]}} 0-1\n",
        ended.strftime("%H:%M:%S")
    );
    json!({
        "url": url,
        "pgn": pgn,
        "time_control": "600",
        "end_time": ended.as_second(),
        "rated": true,
        "time_class": "rapid",
        "rules": "chess",
        "white": { "rating": 1180, "result": "checkmated", "username": white },
        "black": { "rating": 1210, "result": "win", "username": black },
    })
}
