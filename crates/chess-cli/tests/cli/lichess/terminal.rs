//! A game on the screen, in a pseudo-terminal.

use stand_in::{Disturbance, Fault, Terms};
use test_terminal::{Terminal, key};

use super::support::{GAME_STREAM, User, assert_has};

fn start(user: &User, arguments: &[&str]) -> Terminal {
    let launch = user.scratch.terminal(arguments).env("LICHESS_URL", user.site.address());
    let launch = launch.env("LINKED_GAMES_SPEED_UP", user.speed_up.to_string());
    launch.env("LICHESS_TOKEN", user.token.as_ref().unwrap()).spawn()
}

#[test]
fn a_whole_game_from_the_seek_to_the_review() {
    let user = User::new();
    let mut terminal = start(&user, &["lichess", "--seek"]);
    terminal.wait_for("Waiting for");
    let opponent = user.site.accept_seek();
    terminal.wait_for("White to move");
    user.site.fail("/move/", Fault::Status(502));
    terminal.send("e4\r");
    terminal.wait_for("502");
    terminal.send("e4\r");
    opponent.play("e5");
    terminal.wait_for("e5");

    // Every key that helps in another game.
    for keys in ["!", "=", "\x01", "\x12", "\x13", "opening\r"] {
        terminal.send(keys);
        terminal.wait_for("o help until");
        terminal.send("clocks\r");
        terminal.wait_until_gone("o help until");
    }

    user.site.disturb(GAME_STREAM, Disturbance::CutNextLine);
    terminal.send("Bc4\r");
    opponent.play("Nc6");
    terminal.wait_for("Nc6");
    terminal.send("Qh5\r");
    opponent.play("Nf6");
    terminal.wait_for("Nf6");
    assert_eq!(user.library(), "");
    assert!(!String::from_utf8_lossy(terminal.output()).contains("Opening"));
    terminal.send("Qxf7\r");
    terminal.wait_for("White wins by checkmate");
    terminal.send(key::ENTER);
    terminal.wait_for("ccuracy");
    terminal.send("\x03");
    terminal.wait_for_exit();
    terminal.assert_restored();
    assert!(!String::from_utf8_lossy(terminal.output()).contains(user.token.as_ref().unwrap()));
    assert_eq!(user.library().matches("[Event ").count(), 1);
}

#[test]
fn a_move_shows_and_the_keys_work_while_its_request_hangs() {
    let user = User::new();
    let opponent = user.site.start_game(Terms::default());
    let mut terminal = start(&user, &["lichess", "--game", opponent.id()]);
    terminal.wait_for("White to move");
    user.site.fail("/move/", Fault::Silent);
    terminal.send("d4\r");
    terminal.wait_for("Black to move");
    terminal.send("fen\r");
    terminal.wait_for("3P4");
    opponent.play("d5");
    terminal.wait_for("White to move");
    terminal.send("quit\r");
    assert_eq!(terminal.wait_for_exit(), 0);
    assert!(!terminal.text().contains("Waiting"), "the stream has shown the move");
}

#[test]
fn neither_closing_the_terminal_nor_quitting_resigns() {
    let user = User::new();
    let opponent = user.site.start_game(Terms::default());
    opponent.play_both("d4 d5");
    let mut terminal = start(&user, &["lichess", "--game", opponent.id()]);
    terminal.wait_for("d5");
    terminal.hang_up();
    terminal.wait_for_exit();
    assert_eq!(opponent.status(), "started");

    let mut terminal = start(&user, &["lichess", "--game", opponent.id()]);
    terminal.wait_for("d5");
    terminal.send("quit\r");
    assert_eq!(terminal.wait_for_exit(), 0);
    assert_has(&terminal.text(), "clock runs on");
    assert_eq!(opponent.status(), "started");
}

#[test]
fn a_person_in_line_mode_is_never_held_up_or_sent_away() {
    let user = User::new();
    let mut terminal = start(&user, &["lichess", "--plain"]);
    terminal.wait_for("Type `seek`");
    terminal.send("accept\r");
    terminal.wait_for("no such challenge");
    terminal.send("seek\r");
    user.site.wait_for_seeks(1);
    terminal.send("cancel\r");
    terminal.wait_for("Your seek is cancelled.");
    terminal.send("challenge Tomas_Vale\r");
    user.site.decline_challenge();
    terminal.wait_for("was declined");
    terminal.send("ai 1 white\r");
    terminal.wait_for("You are White");
    terminal.send("menu\r");
    terminal.wait_for("the clock runs on");
    terminal.send("quit\r");
    terminal.wait_for("rejoins it");
    terminal.wait_for_exit();
    assert!(!String::from_utf8_lossy(terminal.output()).contains("Rejoin it from the lobby"));
}
