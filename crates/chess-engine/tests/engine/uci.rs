//! Reading UCI commands.

use std::time::Duration;

use chess_core::Position;
use chess_engine::uci::{Command, MAX_LINE_BYTES, Setting, parse};
use chess_engine::{Clock, Level, Limits};

use crate::support::{START, game};

#[track_caller]
fn position(line: &str) -> String {
    let Ok(Some(Command::Position(game))) = parse(line) else { panic!("{:?}", parse(line)) };
    game.position().to_string()
}

#[track_caller]
fn limits(line: &str, position: &Position) -> Limits {
    let Ok(Some(Command::Go(go))) = parse(line) else { panic!("{:?}", parse(line)) };
    go.limits(position)
}

#[test]
fn unknown_words_are_skipped() {
    assert!(matches!(parse("\u{FEFF}uci\r\n"), Ok(Some(Command::Identify))));
    assert!(matches!(parse(" please\tisready now"), Ok(Some(Command::IsReady))));
    for line in ["", "xyzzy", "debug on", "register name quit"] {
        assert!(matches!(parse(line), Ok(None)), "{line}");
    }
}

#[test]
fn castling_is_read_in_both_notations() {
    for castling in ["e1g1", "e1h1"] {
        let line = format!("position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1 moves {castling}");
        assert_eq!(position(&line), "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
    }
    let chess960 = "position fen 4k3/8/8/8/8/8/8/5K1R w H - 0 1 moves";
    assert_eq!(position(&format!("{chess960} f1h1")), "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
    assert_eq!(position(&format!("{chess960} f1g1")), "4k3/8/8/8/8/8/8/6KR b - - 1 1");
}

#[test]
fn moves_may_be_null_promote_or_go_on_past_a_draw() {
    let line = "position fen 7k/1P6/8/8/8/8/8/K7 b - - 0 1 moves 0000 b7b8b h8g8";
    assert_eq!(position(line), "1B4k1/8/8/8/8/8/8/K7 w - - 1 3");
}

#[test]
fn go_takes_the_clock_of_the_side_to_move() {
    let line = "go wtime 1000 btime -20 winc 30 binc 40 movestogo 5";
    let clock = |remaining, increment| Clock {
        remaining: Duration::from_millis(remaining),
        increment: Duration::from_millis(increment),
        moves_to_go: Some(5),
    };
    assert_eq!(limits(line, &Position::start()).clock, Some(clock(1_000, 30)));
    assert_eq!(limits(line, game(START, "e4").position()).clock, Some(clock(0, 40)));
}

#[test]
fn go_takes_every_other_limit() {
    let start = Position::start();
    let line = "go searchmoves e2e4 e2e5 depth 999 nodes 99999999999999999999 movetime 7 mate 3";
    let expected = Limits {
        depth: Some(u8::MAX),
        nodes: Some(u64::MAX),
        mate: Some(3),
        only_moves: vec![start.read_move("e4").unwrap()],
        ..Limits::move_time(Duration::from_millis(7))
    };
    assert_eq!(limits(line, &start), expected);
}

#[test]
fn options_are_read_in_any_case() {
    for (line, expected) in [
        ("setoption name Hash value 1024", Setting::Hash(1_024)),
        ("setoption name level value 1", Setting::Level(Level::WEAKEST)),
        ("setoption name UCI_CHESS960 value True", Setting::Chess960(true)),
    ] {
        assert!(matches!(parse(line), Ok(Some(Command::Set(setting))) if setting == expected));
    }
}

#[test]
fn bad_arguments_are_explained() {
    for (line, message) in [
        ("setoption name Hash value 1025", "`Hash` needs a number from 1 to 1024, not `1025`"),
        ("setoption name Level", "`Level` needs a number from 1 to 8, not ``"),
        ("setoption name Skill Level value 3", "there is no option `Skill Level`"),
        ("go depth deep", "`depth` needs a whole number, not `deep`"),
        ("position", "`position` needs `startpos` or `fen`"),
        ("position fen 8/8 w", "bad FEN: "),
        ("position startpos moves e2e4 e2e4", "cannot play `e2e4`: "),
        (&" ".repeat(MAX_LINE_BYTES + 1), "the line is longer than 1 MiB"),
    ] {
        let error = parse(line).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
