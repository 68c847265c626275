//! `--engine`, in every command that thinks.

use crate::support::{PROGRAM, Scratch};

const GAME: &str = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n";

/// A script that plays `a6` as Black and `a3` as White, until it is asked for the `fatal` move.
fn mock(scratch: &Scratch, fatal: &str) -> &'static str {
    let script = format!(
        "while read -r line; do case $line in
           uci) echo id name Mock; echo uciok;;
           isready) echo readyok;;
           *{fatal}) exit;;
           'position startpos') move=a2a3;;
           position*) move=a7a6;;
           go*) echo info depth 7 score cp 123 pv $move; echo bestmove $move;;
         esac; done"
    );
    scratch.write("mock.sh", script);
    "sh mock.sh"
}

#[test]
fn a_missing_engine_stops_every_command_before_it_starts() {
    let scratch = Scratch::new();
    scratch.write("game.pgn", GAME);
    for command in [
        "play",
        "analyse game.pgn",
        "review game.pgn",
        "replay game.pgn",
        "puzzles",
        "puzzles --export -",
    ] {
        let arguments: Vec<&str> = command.split(' ').chain(["--engine", "./nothing"]).collect();
        let run = scratch.run(&arguments);
        assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{command}");
        assert!(run.stderr.contains("the engine `./nothing` was not found"), "{}", run.stderr);
    }
}

#[test]
fn a_crash_costs_no_move_and_the_file_names_no_command() {
    let scratch = Scratch::new();
    let play = ["play", "--engine", mock(&scratch, "d2d4"), "--save", "game.pgn"];
    let run = scratch.pipe(&play, "e4\nd4\n");
    assert!(format!("{}{}", run.stdout, run.stderr).contains("`Mock` crashed"), "{run:?}");
    let saved = scratch.read("game.pgn");
    assert!(saved.contains("1. e4 a6 2. d4") && !saved.contains("mock.sh"), "{saved}");
    assert_eq!(scratch.pipe(&["play", "--resume", "game.pgn"], "").code, 0);
}

#[test]
fn hints_and_analysis_come_from_the_engine() {
    let scratch = Scratch::new();
    let engine = mock(&scratch, "never");
    assert!(scratch.pipe(&["play", "--engine", engine], "hint\n").stdout.contains("Hint: a3"));
    let run = scratch.pipe(&["analyse", "--engine", engine], "eval\n");
    assert!(run.stdout.contains("+1.23"), "{run:?}");
}

#[test]
fn our_own_program_can_review_a_game() {
    let scratch = Scratch::new();
    let engine = format!("'{PROGRAM}' uci");
    let run = scratch.pipe(&["review", "-", "--engine", &engine], GAME);
    assert!(run.code == 0 && run.stdout.contains("Nf6"), "{run:?}");
}
