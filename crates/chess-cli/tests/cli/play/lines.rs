//! Line mode and the options.

use std::io::{BufRead, BufReader, Write};

use super::{START, assert_has};
use crate::support::Scratch;

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let scratch = Scratch::new();
    let clean = scratch.pipe(&["play"], "e4\nnote Très bien\nnotes\nfen\n");
    assert_has(&clean.stdout, "1. e4: Très bien\n");
    let untidy = "\u{feff} e4 \r\n\r\nNOTE\tTrès bien\r\nnotes\r\nfen";
    let utf16: Vec<u8> = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(scratch.pipe(&["play"], untidy), clean);
    assert_eq!(scratch.pipe(&["play"], untidy.replace('\n', "")), clean);
    assert_eq!(scratch.pipe(&["play"], utf16), clean);
    assert_eq!((clean.code, scratch.names().len()), (0, 0));
}

#[test]
fn a_line_that_cannot_be_read_is_refused_and_play_goes_on() {
    let script = [b"note caf\xe9\n", "é".repeat(500_000).as_bytes(), b"\n\x1b[2J\nfen\n"].concat();
    let run = Scratch::new().pipe(&["play"], script);
    assert_has(&run.stdout, "not UTF-8 text\nRefused: a line holds at most 100000 characters\n");
    assert!(run.stdout.ends_with(&format!("\n{START}\n")) && !run.stdout.contains('\x1b'));
}

#[test]
fn a_flag_falls_while_the_program_waits_for_a_line() {
    let scratch = Scratch::new();
    let mut child = scratch.command(&["play", "--clock", "0.001"]).spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(b"e4\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.nth(3).unwrap(), "White wins on time. 1-0");
    assert!(child.wait().unwrap().success());
}

#[test]
fn chess960_positions_have_their_standard_numbers() {
    let scratch = Scratch::new();
    assert_has(&scratch.play("--chess960 0", "fen").stdout, "\nbbqnnrkr/");
    assert_has(&scratch.play("--chess960 518 --save game.pgn", "fen,e4").stdout, START);
    assert_has(&scratch.read("game.pgn"), "[Variant \"Chess960\"]");
}

#[test]
fn bad_options_are_named() {
    for (options, cause) in [
        ("--clock 5:00", "such as 5+3"),
        ("--clock 40/90+30", "try 90+30"),
        ("--elo 2500", "from 400 to 2400"),
        ("--fen 8/8", "bad --fen"),
        ("--chess960 960", "960"),
        ("--level 9", "from 1 to 8"),
        ("--resume", "no unfinished game"),
        ("--resume missing.pgn", "cannot read missing.pgn"),
        ("--save missing/game.pgn", "cannot write missing/game.pgn"),
        ("--save .", "cannot write ."),
        ("--save -", "needs a file"),
    ] {
        let run = Scratch::new().play(options, "e4");
        assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{options}");
        assert_has(&run.stderr, cause);
    }
}

#[test]
fn notes_on_moves_that_were_taken_back_are_listed_and_replayed_as_such() {
    let scratch = Scratch::new();
    assert_has(
        &scratch.play("", "e4,note my plan,undo,d4,notes").stdout,
        "1. e4 (not played): my plan",
    );
    scratch.play("--save game.pgn", "f3,e5,g4,note oops,undo,undo,undo");
    let replayed = scratch.run(&["replay", "game.pgn"]).stdout;
    assert!(replayed.contains("taken back") && !replayed.contains("wins"), "{replayed}");
}

#[test]
fn the_game_so_far_can_be_asked_for() {
    let script = "last,e4,pause,c5,history,last,opening";
    let run = Scratch::new().play("", &format!("{script},clocks"));
    assert_has(&run.stdout, "No move has been played.\n");
    assert_has(&run.stdout, "1. e4 c5\n1... c5\nB20 Sicilian Defense\nThis game is untimed.\n");
    assert_has(&Scratch::new().play("--clock 5", "clocks").stdout, "\nWhite has 5:00, Black 5:00.");
}
