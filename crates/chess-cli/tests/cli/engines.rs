//! `--engine`, in every command that thinks.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::process::Command;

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
fn an_engine_that_reads_nothing_ends_with_the_program() {
    let scratch = Scratch::new();
    // The engine holds this pipe open for as long as it lives.
    let pipe = scratch.path("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    scratch.write("deaf.sh", "{ echo started; sleep 20; echo outlived; } 3>&1 >pipe");
    let mut program = scratch.command(&["analyse", "--engine", "sh deaf.sh"]).spawn().unwrap();
    let mut engine = BufReader::new(File::open(pipe).unwrap());
    let mut said = String::new();
    engine.read_line(&mut said).unwrap();
    program.kill().unwrap();
    program.wait().unwrap();
    engine.read_to_string(&mut said).unwrap();
    assert_eq!(said, "started\n");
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

/// A script that can play at 1350 or more. As Black it plays `a6` at 1400, `b6` at 1350, and else `h6`.
fn rated_mock(scratch: &Scratch) -> &'static str {
    let script = "move=h7h6; while read -r line; do case $line in
           uci) echo id name Mock; echo option name UCI_LimitStrength type check
                echo option name UCI_Elo type spin min 1350 max 2850; echo uciok;;
           isready) echo readyok;;
           *'UCI_Elo value 1400') move=a7a6;;
           *'UCI_Elo value 1350') move=b7b6;;
           go*) echo bestmove $move;;
         esac; done";
    scratch.write("rated.sh", script);
    "sh rated.sh"
}

#[test]
fn a_resumed_game_keeps_its_rating() {
    let scratch = Scratch::new();
    let engine = rated_mock(&scratch);
    let start = ["play", "--engine", engine, "--elo", "1400", "--save", "game.pgn"];
    scratch.pipe(&start, "note A slow start.\n");
    scratch.pipe(&["play", "--resume", "game.pgn", "--engine", engine], "e4\n");
    let saved = scratch.read("game.pgn");
    for kept in ["[Computer \"black 1400\"]", "[BlackElo \"1400\"]", "1. e4 a6"] {
        assert!(saved.contains(kept), "{saved}");
    }
}

#[test]
fn an_engine_takes_no_side_between_two_people() {
    let scratch = Scratch::new();
    let engine = rated_mock(&scratch);
    let people = ["--white", "Ada", "--black", "Ben", "--save", "game.pgn"];
    scratch.pipe(&[&["play", "--engine", engine], &people[..]].concat(), "e4\n");
    scratch.pipe(&["play", "--resume", "game.pgn", "--engine", engine], "e5\n");
    let saved = scratch.read("game.pgn");
    assert!(saved.contains("1. e4 e5") && !saved.contains("Computer"), "{saved}");
}

#[test]
fn a_level_that_was_not_typed_becomes_the_nearest_that_the_engine_has() {
    let scratch = Scratch::new();
    for (engine, strength, reply) in
        [(rated_mock(&scratch), "1350", "b6"), (mock(&scratch, "never"), "full strength", "a6")]
    {
        let run = scratch.pipe(&["analyse", "--engine", engine], "computer\ne4\nresign\nrematch\n");
        let notice = format!("cannot play at 1000, so it plays at {strength}.");
        assert_eq!(run.stdout.matches(&notice).count(), 1, "{run:?}");
        assert!(run.stdout.contains(reply), "{run:?}");
    }
    let typed = scratch.pipe(&["play", "--engine", rated_mock(&scratch), "--elo", "1000"], "");
    assert!(typed.code == 2 && typed.stderr.contains("from 1350 to 2850"), "{typed:?}");
}
