//! The sites' games as trees.

use std::time::Duration;

use chess_core::tree::NodeId;
use chess_core::{Color, GameResult};
use chess_online::{OwnGame, Skip, chesscom, lichess};
use serde_json::{Value, json};
use stand_in::games;

fn changed(mut game: Value, changes: &Value) -> Value {
    for (field, value) in changes.as_object().unwrap() {
        game[field] = value.clone();
    }
    game
}

fn from_lichess(changes: &Value) -> Result<OwnGame, Skip> {
    let game: lichess::Game = serde_json::from_value(changed(games::lichess(1), changes)).unwrap();
    game.to_own_game(&"odilepike".parse().unwrap())
}

fn from_chesscom(changes: &Value) -> Result<OwnGame, Skip> {
    let game: chesscom::Game =
        serde_json::from_value(changed(games::chesscom(2), changes)).unwrap();
    game.to_own_game(&"odilepike".parse().unwrap())
}

#[test]
fn a_lichess_game_has_the_tags_clocks_and_advice_of_its_export() {
    let judgment = json!({ "name": "Blunder", "comment": "Blunder. e4 was best." });
    let blunder = json!({ "mate": -1, "variation": "e4 Bc5", "judgment": judgment });
    let analysis = json!([{ "eval": -60 }, { "eval": -55 }, blunder]);
    let game = from_lichess(&json!({ "analysis": analysis, "newField": [1] })).unwrap();
    assert_eq!(game.side, Color::Black);
    let pgn = game.tree.to_string().replace('\n', " ");
    for expected in [
        r#"[Event "rated blitz game"] [Site "https://lichess.org/g0000001"] [Date "2024.01.01"]"#,
        r#"[White "Tomas_Vale"] [Black "OdilePike"] [Result "0-1"]"#,
        r#"[BlackElo "1510"]"#,
        r#"[BlackRatingDiff "+5"]"#,
        r#"[TimeControl "180+2"]"#,
        r#"[UTCTime "06:00:00"]"#,
        r#"[Opening "Barnes Opening"]"#,
        "[%eval -0.60]",
        "2. g4 $4",
        "Blunder. e4 was best.",
        "[%eval #-1]",
        "[%clk 0:02:56.5]",
        "(2. e4 Bc5) 2... Qh4# { [%clk 0:02:59.25] } 0-1",
    ] {
        assert!(pgn.contains(expected), "{expected} is not in {pgn}");
    }
}

#[test]
fn other_starts_are_kept_and_other_rules_are_not() {
    let fen = "rk4r1/pppppppp/8/8/8/8/PPPPPPPP/RK4R1 w KQkq - 0 1";
    for (variant, moves) in [("chess960", "O-O O-O-O"), ("fromPosition", "e4 e5")] {
        let game = from_lichess(&json!({ "variant": variant, "initialFen": fen, "moves": moves }));
        let pgn = game.unwrap().tree.to_string();
        assert!(pgn.contains("[FEN \"rk4r1/") && pgn.contains("[SetUp \"1\"]"), "{pgn}");
    }
    for (changes, reason) in [
        (json!({ "variant": "atomic" }), Skip::Variant),
        (json!({ "variant": "notYetInvented" }), Skip::Variant),
        (json!({ "status": "aborted" }), Skip::Aborted),
        (json!({ "moves": "" }), Skip::Aborted),
        (json!({ "moves": "e4 e4" }), Skip::Unreadable),
    ] {
        assert_eq!(from_lichess(&changes).unwrap_err(), reason, "{changes}");
    }
}

#[test]
fn a_flag_with_no_winner_is_a_draw_and_the_computer_has_a_name() {
    let players =
        json!({ "white": { "aiLevel": 3 }, "black": { "user": { "name": "OdilePike" } } });
    let changes = json!({ "status": "outoftime", "winner": null, "players": players });
    let tags = from_lichess(&changes).unwrap().tree.tags;
    assert_eq!(tags.result(), GameResult::Draw);
    assert_eq!(tags.get("Termination"), Some("Time forfeit"));
    assert_eq!(tags.get("White"), Some("lichess AI level 3"));
}

#[test]
fn a_chesscom_game_is_kept_only_whole() {
    let OwnGame { tree, side } = from_chesscom(&json!({})).unwrap();
    assert_eq!(side, Color::White);
    let first = tree.children(NodeId::ROOT)[0];
    assert_eq!(tree.notes(first).clock(), Some(Duration::from_millis(598_500)));
    for (changes, reason) in [
        (json!({ "rules": "crazyhouse" }), Skip::Variant),
        (json!({ "pgn": null }), Skip::NoMoves),
        (json!({ "pgn": "[Result \"1-0\"]\n\n1-0" }), Skip::Aborted),
        (json!({ "pgn": "1. e4 e5 2. Ke3 1-0" }), Skip::Unreadable),
    ] {
        assert_eq!(from_chesscom(&changes).unwrap_err(), reason, "{changes}");
    }
}
