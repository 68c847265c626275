//! Playing the computer in line mode.

use super::{START, assert_has, moves};
use crate::support::Scratch;

/// Runs a script from `fen`, with the computer as Black.
fn against(fen: &str, script: &str) -> String {
    Scratch::new().pipe(&["play", "--level", "5", "--fen", fen], script).stdout
}

#[test]
fn it_answers_each_move_and_undo_takes_back_the_pair() {
    let run = Scratch::new().play("--computer black --seed 1", "e4,fen,undo,fen,undo,redo,fen");
    let fens: Vec<&str> = run.stdout.lines().filter(|line| line.contains('/')).collect();
    assert!(fens[0].contains("4P3") && fens[0].contains(" w ") && fens[0].ends_with(" 2"));
    assert_eq!(fens[1..], [START, fens[0]]);
    assert_has(&run.stdout, "no move to take back");
}

#[test]
fn a_seed_fixes_the_game_and_seeds_differ() {
    let opening = |seed| Scratch::new().play(&format!("--computer white --seed {seed}"), "").stdout;
    let first = opening(0);
    assert_has(
        &first,
        "Computer (level 3) against Black, untimed. The computer is rated 1000.\nWhite to move.\n1. ",
    );
    assert_eq!(opening(0), first);
    assert!((1..20).any(|seed| opening(seed) != first));
}

#[test]
fn a_resumed_game_keeps_its_opponent_unless_told_otherwise() {
    let scratch = Scratch::new();
    scratch.play("--level 2 --white Ada --save game.pgn", "Nf3");
    assert_has(&scratch.play("--resume game.pgn", "g3").stdout, "Ada against Computer (level 2)");
    assert_eq!(
        moves(&scratch.read("game.pgn")).split(' ').count(),
        "1. a b 2. c d *".split(' ').count()
    );
    assert_has(&scratch.play("--resume game.pgn --level 4", "").stdout, "Computer (level 4)");
    let rematch = scratch.play("--resume game.pgn", "resign,rematch").stdout;
    assert_has(&rematch, "Black wins by resignation. 0-1\nComputer (level 4) against Ada");
}

#[test]
fn it_takes_a_draw_only_when_it_is_worse() {
    assert_has(
        &against("4k3/8/8/8/8/8/8/Q3K3 w - - 0 1", "draw"),
        "accepts the draw.\nDraw by agreement",
    );
    assert_has(
        &against("q3k3/8/8/8/8/8/8/4K3 w - - 0 1", "draw\naccept"),
        "declines the draw.\nRefused",
    );
}

#[test]
fn advice_finds_the_mate() {
    let output = against("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "hint\neval\nRa8\nundo");
    assert_has(&output, "Hint: Ra8#\n#1 for White: 1. Ra8#\n1. Ra8#\n");
    assert_has(&output, "Took back 1. Ra8#.");
}

#[test]
fn it_claims_a_draw_rather_than_lose() {
    let fen = "7k/8/6K1/8/8/8/8/R7 w - - 99 90";
    let run = Scratch::new().pipe(&["play", "--fen", fen, "--level", "1"], "Ra2\n");
    assert_has(&run.stdout, "Draw by the fifty-move rule");
}

#[test]
fn it_never_passes_for_the_person_it_replaces() {
    let scratch = Scratch::new();
    scratch.play("--white Ada --black Ben --save two.pgn", "e4,e5");
    assert_has(
        &scratch.play("--resume two.pgn --level 1", "").stdout,
        "Ada against Computer for Ben",
    );
    scratch.play("--white Ada --level 1 --save one.pgn", "e4");
    assert_has(
        &scratch.play("--resume one.pgn --computer white", "").stdout,
        "Computer (level 1) against Ada",
    );
}

#[test]
fn any_rating_can_be_asked_for_and_is_kept() {
    let scratch = Scratch::new();
    assert_has(&scratch.play("--elo 450 --save game.pgn", "e4").stdout, "Computer (rated 450)");
    assert_has(&scratch.read("game.pgn"), "[BlackElo \"450\"]");
    assert_has(&scratch.play("--resume game.pgn", "").stdout, "rated 450");
    scratch.play("--resume game.pgn --computer white", "");
    assert!(!scratch.read("game.pgn").contains("BlackElo"));
}
