//! `chess-cli check` and `chess-cli perft`.

use serde_json::{Value, json};

use crate::support::Scratch;

const SOUND: &str = "[Event \"Caf\u{e9} \u{9b}\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n";
const FAULTY: &str = "[Event \"B\"]\n\n1. e4 e5 2. Nxf3 Ke6 *\n\n";
const SKIPPED: &str = "[Variant \"Antichess\"]\n\n1. e4 *\n\n";

#[test]
fn checking_goes_on_with_the_next_game_and_the_next_file() {
    let scratch = Scratch::new();
    scratch
        .write("a.pgn", [FAULTY, SOUND].concat())
        .write("notes.txt", "Dear diary")
        .write("b.pgn", SKIPPED);
    let run = scratch.run(&["check", "a.pgn", "notes.txt", "b.pgn"]);
    let expected = "\
a.pgn:3:13: warning: game 1, move 2. Nxf3: the `x` captures nothing
a.pgn:3:18: game 1, move 2... Ke6: the king on e8 cannot reach e6
3 games, 7 plies: 1 ok, 1 faulty, 1 skipped (Antichess 1); 1 warning; 1 file is not PGN
";
    assert_eq!((run.code, &*run.stdout, run.stderr.lines().count()), (1, expected, 1));
    assert_eq!(scratch.run(&["check", "b.pgn"]).code, 0);
    let run = scratch.run(&["check", "missing.pgn", "b.pgn"]);
    assert!(run.code == 2 && run.stdout.contains("1 skipped"), "{run:?}");
    let run = scratch.run(&["check", "notes.txt"]);
    assert_eq!((run.code, &*run.stdout, run.stderr.lines().count()), (1, "", 1));
}

#[test]
fn json_has_one_line_a_game_and_no_bare_control_code() {
    let run = Scratch::new().pipe(&["check", "--json", "-"], [SOUND, FAULTY, SKIPPED].concat());
    assert!(!run.stdout.contains('\u{9b}'));
    let games: Vec<Value> =
        run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let first = json!({
        "file": "<stdin>", "game": 1, "line": 1, "status": "ok", "tags": {"Event": "Café \u{9b}"}, "plies": 4,
        "fen": "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3", "error": null, "warnings": [],
    });
    assert_eq!((games.len(), &games[0]), (3, &first));
    assert_eq!(
        (&games[1]["status"], &games[1]["line"], &games[1]["plies"]),
        (&json!("error"), &json!(5), &json!(3))
    );
    assert!(games[1]["error"].as_str().unwrap().starts_with("<stdin>:7:18: game 2, move 2... Ke6"));
    assert_eq!((&games[2]["status"], &games[2]["fen"]), (&json!("skipped"), &Value::Null));
}

#[test]
fn utf16_reads_like_utf8() {
    let utf16: Vec<u8> =
        format!("\u{FEFF}{SOUND}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let scratch = Scratch::new();
    assert_eq!(
        scratch.pipe(&["check", "--json", "-"], utf16),
        scratch.pipe(&["check", "--json", "-"], SOUND)
    );
}

#[test]
fn any_number_of_threads_gives_the_same_report() {
    let tricky = "[Event \"C\"]\n\n1. e4 { as in\n\n[Event \"D\"]\n\n1. d4 } e5 *\n\n";
    let scratch = Scratch::new();
    scratch.write("many.pgn", [SOUND, tricky, FAULTY].concat().repeat(4_000));
    let run = |threads| scratch.run(&["check", "many.pgn", "--threads", threads]);
    let single = run("1");
    assert!(
        single.stdout.ends_with("12000 games, 36000 plies: 8000 ok, 4000 faulty; 8000 warnings\n")
    );
    assert!(single.stdout.contains("many.pgn:63999:18: game 12000, move 2... Ke6"));
    assert!(single == run("2") && single == run("7"));
}

#[test]
fn perft_ends_with_the_count_alone() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run(&["perft", "0"]).stdout, "1\n");
    assert_eq!(scratch.run(&["perft", "4"]).stdout, "197281\n");
    let divided = scratch.run(&["perft", "2", "--divide", "--fen", "k7/8/8/8/8/8/8/K7 w - -"]);
    assert_eq!(divided.stdout, "a1a2: 3\na1b1: 3\na1b2: 3\n9\n");
}
