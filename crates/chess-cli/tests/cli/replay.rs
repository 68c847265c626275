//! `chess-cli replay`. What it prints without a terminal is in `fixtures/replay`.

use crate::support::Scratch;

const GAMES: &str = "[White \"Odile\"]\n1. e4 e5 1-0\n\n[White \"Tomas\"]\n1. f3 e5 2. g4 {\x1b[2J oops} Qh4# 0-1\n";

#[test]
fn one_game_is_printed_by_its_number() {
    let scratch = Scratch::new();
    let run = scratch.write("games.pgn", GAMES).run(&["replay", "games.pgn", "--game", "2"]);
    assert!(run.stdout.starts_with("Game 2: Tomas against Black\n"));
    assert!(run.stdout.ends_with("\nBlack wins by checkmate. 0-1\n\n"));
    assert_eq!((run.code, run.stdout.matches("a b c").count()), (0, 5));
    assert!(!run.stdout.contains('\x1b'));
}

#[test]
fn what_cannot_be_replayed_is_named() {
    for (contents, number, code, cause) in [
        (GAMES, "3", 2, "has no game 3: its last is game 2"),
        ("", "1", 1, "holds no game"),
        ("Dear Odile,", "1", 1, "this is not PGN"),
        ("[FEN \"8/8\"]\n*", "1", 1, "bad FEN tag"),
        ("1. e4 e5 2. Sf3 *", "1", 1, "in.pgn:1:13: game 1, move 2. Sf3"),
    ] {
        let run =
            Scratch::new().write("in.pgn", contents).run(&["replay", "in.pgn", "--game", number]);
        assert_eq!(run.code, code, "{cause}");
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[cfg(unix)]
#[test]
fn a_game_is_picked_evaluated_and_played_on() {
    use test_terminal::key;

    let scratch = Scratch::new();
    let mut terminal = scratch.write("games.pgn", GAMES).terminal(&["replay", "games.pgn"]).spawn();
    terminal.wait_for("2 games");
    terminal.send("tom\r");
    terminal.wait_for("Qh4#");
    let (column, row) = terminal.find("g4").unwrap();
    terminal.click(column, row);
    terminal.send("e");
    terminal.wait_for("#-1");
    terminal.wait_for("2...Qh4#");
    terminal.send(&["vd5\r", key::CTRL_C].concat());
    assert_eq!(terminal.wait_for_exit(), 0);
    terminal.assert_restored();

    let resumed = scratch.pipe(&["play", "--resume"], "fen").stdout;
    assert!(resumed.ends_with("rnbqkbnr/ppp2ppp/8/3pp3/6P1/5P2/PPPPP2P/RNBQKBNR w KQkq - 0 3\n"));
    assert_eq!(scratch.read("games.pgn"), GAMES);
}

#[cfg(unix)]
#[test]
fn the_first_games_are_listed_and_opened_while_a_pipe_is_still_bringing_the_rest() {
    use std::io::Write;
    use std::process::Command;

    let scratch = Scratch::new();
    assert!(Command::new("mkfifo").arg(scratch.path("pipe")).status().unwrap().success());
    let mut terminal = scratch.terminal(&["replay", "pipe"]).spawn();
    let mut pipe = std::fs::File::options().write(true).open(scratch.path("pipe")).unwrap();
    // The reader takes a quarter of a megabyte at a time.
    pipe.write_all(GAMES.repeat(4_000).as_bytes()).unwrap();
    terminal.wait_for("games so far");
    // Ctrl-S would save only a part, and to wait for the rest would freeze the screen.
    terminal.send("\x13");
    terminal.wait_for("still being read");
    terminal.send("tom\r");
    terminal.wait_for("Qh4#");
    terminal.send(test_terminal::key::ESCAPE);
    terminal.wait_for("games so far");
    drop(pipe);
    terminal.wait_for("4,000 of 8,000 games");
}

#[test]
fn every_comment_mark_and_inner_variation_is_printed() {
    let game =
        "1. e4 $1 $14 {a} ({b} 1. d4 {c} d5 $6 (1... f5 {d} (1... g6 $5)) (1... e6) 2. c4 $16) *";
    let printed = Scratch::new().write("in.pgn", game).run(&["replay", "in.pgn"]).stdout;
    let expected = "\n1. e4! +=\na\n\
        Variation: {b} 1. d4 {c} 1... d5?! (1... f5 {d}) (1... g6!?) (1... e6) 2. c4 +/-\n";
    assert!(printed.contains(expected), "{printed}");
}
