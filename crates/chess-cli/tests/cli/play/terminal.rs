//! The real program in a pseudo-terminal.

use std::time::Duration;

use test_terminal::{Signal, Terminal, key};

use super::{assert_has, moves};
use crate::support::Scratch;

fn start(scratch: &Scratch, options: &str) -> Terminal {
    let arguments: Vec<&str> = ["play"].into_iter().chain(options.split_whitespace()).collect();
    scratch.terminal(&arguments).spawn()
}

/// Where a square is on an 80×24 screen with White at the bottom.
fn place(square: &str) -> (u16, u16) {
    let &[file, rank] = square.as_bytes() else { panic!("{square} is no square") };
    (5 + 5 * u16::from(file - b'a'), 2 + 2 * u16::from(b'8' - rank))
}

#[test]
fn a_whole_game_by_typing_keys_and_mouse() {
    let scratch = Scratch::new();
    let mut terminal = start(&scratch, "");
    terminal.wait_for("My games");
    terminal.send("nAda\tBen\r");
    terminal.wait_for("White to move");
    terminal.send("f3\r");
    terminal.send(&[key::ENTER, key::ENTER, key::DOWN, key::DOWN, key::ENTER].concat());
    for (column, row) in ["g2", "g4"].map(place) {
        terminal.click(column, row);
    }
    terminal.drag(place("d8"), place("h4"));
    terminal.wait_for("Black wins by checkmate. 0-1");
    terminal.send("rematch\re4\rquit\r");
    assert_eq!(terminal.wait_for_exit(), 0);
    terminal.assert_restored();
    assert_eq!(terminal.text().matches("Saved to ").count(), 2);
    // COLORTERM is not set, so the colours must not be 24-bit.
    assert!(!String::from_utf8_lossy(terminal.output()).contains("8;2;"));

    let games = scratch.saved_games();
    assert_eq!(
        games.iter().map(|game| moves(game)).collect::<Vec<_>>(),
        ["1. f3 e5 2. g4 Qh4# 0-1", "1. e4 *"]
    );
    assert_has(&games[1], "[White \"Ben\"]\n[Black \"Ada\"]");
}

#[test]
fn the_title_screen_finds_games_wherever_they_were_saved() {
    let scratch = Scratch::new();
    for (options, script) in
        [("--white Ada --save mine.pgn", "c4\rquit\r"), ("--white Ben", "d4\rresign black\rquit\r")]
    {
        let mut terminal = start(&scratch, options);
        terminal.wait_for("White to move");
        terminal.send(script);
        terminal.wait_for_exit();
    }
    let mut terminal = start(&scratch, "");
    terminal.wait_for("Ada - Black");
    terminal.send("re5\rmenu\rsben\r");
    terminal.wait_for("autoplay");
    terminal.send("q");
    terminal.wait_for("1 of 2 games");
    terminal.send(key::CTRL_C);
    terminal.wait_for_exit();
    assert_eq!(moves(&scratch.read("mine.pgn")), "1. c4 e5 *");
}

#[test]
fn every_way_out_saves_the_running_clock() {
    let ways: [fn(&mut Terminal); 3] = [
        |terminal| terminal.send(key::CTRL_C),
        |terminal| terminal.signal(Signal::SIGTERM),
        Terminal::hang_up,
    ];
    for (leave, mode) in ways.into_iter().flat_map(|way| [(way, ""), (way, "--plain")]) {
        let scratch = Scratch::new();
        let mut terminal = start(&scratch, &format!("--clock 60 --save game.pgn {mode}"));
        terminal.wait_for("White to move");
        terminal.send("e4\r");
        terminal.wait_for("1. e4");
        terminal.bytes_written_during(Duration::from_millis(5));
        leave(&mut terminal);
        terminal.wait_for_exit();
        assert_has(&scratch.read("game.pgn"), "[Clock \"B/0:59:");
    }
}

#[test]
fn suspending_or_shrinking_pauses_and_then_nothing_is_written() {
    let scratch = Scratch::new();
    let mut terminal = scratch.terminal(&["play", "--clock", "60"]).in_shell().spawn();
    terminal.wait_for("White to move");
    terminal.send(&["e4\r", key::CTRL_Z].concat());
    // "Paused" also shows before the stop, and goes with the whole screen.
    terminal.wait_for_stop();
    terminal.foreground();
    terminal.wait_for("Paused");
    terminal.send(" ");
    terminal.wait_until_gone("Paused");
    terminal.resize(40, 10);
    terminal.wait_for("Needs 60x18");
    terminal.resize(80, 24);
    terminal.wait_for("Space go on");
    terminal.wait_for("? help");
    terminal.wait_for_silence(Duration::from_millis(300));
}

#[test]
fn a_failed_save_stays_on_the_screen_while_play_goes_on() {
    let scratch = Scratch::new();
    let mut terminal = start(scratch.write("data", "a file in the folder's way"), "--white Ada");
    terminal.wait_for("White to move");
    terminal.send("e4\re5\rNf3\r");
    terminal.wait_for("2. Nf3");
    terminal.wait_for("Not saved");
    terminal.wait_for("cannot write");
}

#[test]
fn the_screen_answers_while_the_computer_thinks() {
    let scratch = Scratch::new();
    let mut terminal = start(&scratch, "--level 8 --clock 600");
    terminal.wait_for("White to move");
    terminal.send("a3\r");
    terminal.wait_for("Thinking");
    terminal.send("Nf3\r");
    terminal.wait_for("Premove: g1-f3");
    terminal.send(key::ESCAPE);
    terminal.wait_until_gone("Premove");
    terminal.send("e4\r-");
    terminal.wait_for("Took back 1. a3");
    terminal.send(&["h3\r", key::CTRL_C].concat());
    assert_eq!(terminal.wait_for_exit(), 0);
    assert_has(&moves(&scratch.saved_games()[0]), "1. h3");
}

#[test]
fn the_computer_is_chosen_on_the_title_screen() {
    let scratch = Scratch::new();
    let mut terminal = start(&scratch, "");
    terminal.wait_for("Play the computer");
    terminal.send(&["c1", key::DOWN, key::RIGHT, key::ENTER].concat());
    terminal.wait_for("Black to move");
    assert_has(&terminal.text(), "h    g    f");
    assert_has(&terminal.text(), "Computer (level 1)");
    terminal.send("!=");
    terminal.wait_for("Hint: ");
    terminal.wait_for("depth");
}

#[test]
fn settings_are_remembered_but_options_win_and_scripts_ignore_them() {
    let scratch = Scratch::new();
    let mut terminal = start(&scratch, "--theme blue");
    terminal.wait_for("Settings");
    terminal.send(&["o", key::DOWN, key::LEFT, key::DOWN, "Ada", key::DOWN, "1\rq"].concat());
    assert_eq!(terminal.wait_for_exit(), 0);
    assert_has(&scratch.read("data/linked-games/chess-settings.json"), "\"theme\": \"wood\"");

    let mut terminal = start(&scratch, "--computer black");
    terminal.wait_for("Computer (level 1) 400");
    terminal.wait_for("Ada");
    terminal.wait_for("▐R▌  ▐N▌  ▐B▌");
    let mut terminal = start(&scratch, "--level 2 --white Ben --glyphs standard");
    terminal.wait_for("Computer (level 2)");
    terminal.wait_for("Ben");
    terminal.wait_for("♖");
    let script = scratch.play("--computer black", "board").stdout;
    assert_has(&script, "White against Computer (level 3)");
    assert_has(&script, "♖");
}

#[test]
fn one_key_at_the_end_reviews_the_game_and_another_analyses_it() {
    let scratch = Scratch::new();
    let mut terminal = start(&scratch, "--white Ada");
    terminal.wait_for("White to move");
    terminal.send("f3\re5\rg4\rQh4\r\r");
    terminal.wait_for("ccuracy");
    // Esc must be read before the `[` below is sent, or the two are one escape sequence.
    terminal.wait_until_gone("rematch");
    terminal.send(key::ESCAPE);
    terminal.wait_for("rematch");
    terminal.send("[\x01d5\r");
    terminal.wait_for("New variation");
    assert_eq!(moves(&scratch.saved_games()[0]), "1. f3 e5 2. g4 Qh4# 0-1");
}
