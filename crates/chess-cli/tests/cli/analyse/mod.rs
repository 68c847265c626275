//! `chess-cli analyse`. A whole conversation in line mode is in `fixtures/analyse`.

mod public_data;

use std::fs;
use std::io::{BufRead, BufReader, Write};

use crate::support::Scratch;

const FIRST: &str = "[White \"Odile\"]\r\n1.e4  e5 1-0\r\n\r\n";
const SECOND: &str = "[White \"Tomas\"]\n1. f3 e5 2. g4 *\n";

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("games.pgn", [FIRST, SECOND].concat());
    scratch
}

#[test]
fn the_source_changes_only_on_save() {
    let scratch = scratch();
    let arguments = ["analyze", "games.pgn", "--game", "2"];
    let run = scratch.pipe(&arguments, "next\ne6\nnote \x1b[2J safer?\n");
    assert!(
        run.code == 0
            && run.stderr.contains("will be offered next time")
            && !run.stdout.contains('\x1b')
    );
    assert_eq!(scratch.read("games.pgn"), [FIRST, SECOND].concat());

    let run = scratch.pipe(&arguments, "restore\nsave\n");
    assert!(run.stderr.contains("has unsaved edits") && !run.stderr.contains("next time"));
    let saved = scratch.read("games.pgn");
    assert!(
        saved.starts_with(FIRST) && saved.ends_with("1. f3 e5 (1... e6 { [2J safer? }) 2. g4 *\n")
    );
}

#[test]
fn only_drafts_that_remain_are_named_on_exit() {
    let run = |input| scratch().pipe(&["analyse", "games.pgn"], input).stderr;
    assert!(!run("d4\nnextgame\nprevgame\nrestore\nsave\n").contains("next time"));
    assert_eq!(run("d4\nnextgame\nprevgame\nrestore\nd5\n").matches("next time").count(), 1);
}

#[test]
fn a_scoresheet_may_end_with_its_result_alone() {
    let scratch = Scratch::new();
    scratch.pipe(&["analyse"], "e4 e5 Nf3 Nf6 Be2 Be7\n0-0\n1/2-1/2\nsave game.pgn\n");
    assert!(scratch.read("game.pgn").contains("3. Be2 Be7 4. O-O 1/2-1/2\n"));
}

#[test]
fn a_comment_after_the_result_is_no_second_game() {
    let answers = Scratch::new().pipe(&["analyse"], "1. e4 e5 1-0 {resigned}\ntree\n").stdout;
    assert!(
        !answers.contains("Refused") && answers.ends_with("1. e4 e5 {resigned}\n"),
        "{answers}"
    );
}

#[test]
fn a_game_that_was_appended_is_saved_there_again() {
    let scratch = scratch();
    let script = "c4\nappend games.pgn\nnote English\nsave\n";
    let answers = scratch.pipe(&["analyse"], script).stdout;
    assert_eq!(answers.matches("Saved to games.pgn, as game 3").count(), 2, "{answers}");
    let saved = scratch.read("games.pgn");
    assert!(saved.starts_with(&[FIRST, SECOND].concat()), "{saved}");
    assert!(saved.matches("1. c4").count() == 1 && saved.contains("1. c4 { English }"), "{saved}");
}

#[test]
fn a_q_in_a_set_up_is_a_queen() {
    let script = "setup\nclear\nKa1 kh8\nq\nb3\nQ c1\nhistory\ndone\nfen\n";
    let answers = Scratch::new().pipe(&["analyse"], script).stdout;
    assert!(answers.contains("Refused: that needs a game"), "{answers}");
    assert!(answers.ends_with("7k/8/8/8/8/1q6/8/K1Q5 w - - 0 1\n"), "{answers}");
}

#[test]
fn a_killed_script_leaves_a_draft() {
    let scratch = scratch();
    let mut child = scratch.command(&["analyse", "games.pgn"]).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"d4\n").unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(answers.any(|line| line.unwrap() == "1. d4 (variation)"));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(
        scratch
            .pipe(&["analyse", "games.pgn"], "restore\ntree")
            .stdout
            .ends_with("1. e4 (1. d4) 1... e5\n")
    );
}

#[test]
fn a_draft_of_format_1_is_restored_whole() {
    let scratch = Scratch::new();
    fs::create_dir_all(scratch.path("data/linked-games/chess/drafts")).unwrap();
    let draft = include_str!("../../../../../fixtures/drafts/format-1.pgn");
    scratch.write("data/linked-games/chess/drafts/a.pgn", draft);
    scratch.write(
        "data/linked-games/chess/drafts/b.pgn",
        draft.replace("\"version\":1", "\"version\":2"),
    );
    let answers =
        scratch.pipe(&["analyse"], "drafts\nrestore 2\nrestore 1\ntree\ndiscard all").stdout;
    for expected in [
        "Pike, Odile against Quill, Tomas, game 2 of /home/odile/club.pgn\nRefused: there is no draft 2",
        "\n1... c5!? (variation)\nTrès tranchant\n",
        "\n1. e4 e5 (1... c5!? {Très tranchant} 2. Nf3) 2. Nf3\n",
    ] {
        assert!(answers.contains(expected), "{answers}");
    }
    assert!(scratch.path("data/linked-games/chess/drafts/b.pgn").exists());
}

#[test]
fn a_game_is_pasted_over_several_lines() {
    let game = "[White \"Odile\"]\n\n1. e4 {see the\nend 1-0\n} e5\n2. Nf3";
    for (ending, line_end) in [(" 1-0", "\n"), ("", "\r\n")] {
        let script = format!("{game}{ending}\ntree\n").replace('\n', line_end);
        let answers = Scratch::new().pipe(&["analyse"], script).stdout;
        assert!(
            answers.contains("Loaded Odile")
                && answers.ends_with("1. e4 {see the end 1-0} 1... e5 2. Nf3\n"),
            "{answers}"
        );
    }
}

#[test]
fn an_engine_line_is_listed_and_taken() {
    let answers =
        scratch().pipe(&["analyse", "games.pgn"], "nextgame\nend\nlines 1\ntake\nlines").stdout;
    let expected = "Line 1: #-1  2... Qh4#\n2... Qh4#\nBlack wins by checkmate. 0-1\n";
    assert!(answers.contains(expected) && answers.ends_with("no move to make here\n"), "{answers}");
}

#[test]
fn playing_on_keeps_the_moves_that_led_there() {
    let answers = scratch().pipe(&["analyse", "games.pgn"], "next\nplay\nc5\nhistory").stdout;
    assert!(answers.ends_with("1. e4 c5\n"), "{answers}");
}

#[cfg(unix)]
#[test]
fn a_closed_terminal_leaves_a_draft_with_the_note_being_typed() {
    let scratch = scratch();
    let arguments = ["analyse", "games.pgn", "--game", "2"];
    let mut terminal = scratch.terminal(&arguments).spawn();
    terminal.wait_for("games.pgn 2/2");
    terminal.paste("1. f3 d5");
    terminal.send(";half a thought");
    terminal.wait_for("half a thought");
    terminal.hang_up();
    terminal.wait_for_exit();

    let mut terminal = scratch.terminal(&arguments).spawn();
    terminal.wait_for("has unsaved edits");
    terminal.send("\r\x13");
    terminal.wait_for("Saved to games.pgn, as game 2");
    terminal.send(test_terminal::key::CTRL_C);
    assert_eq!(terminal.wait_for_exit(), 0);
    terminal.assert_restored();
    assert!(scratch.read("games.pgn").contains("(1... d5 { half a thought })"));
}

#[test]
fn arrows_and_squares_are_typed_and_saved() {
    let scratch = Scratch::new();
    let script = "e4\narrow g1f3\narrow RED d8-h4 f8 c5\nsquare d5, f5 blue\nsquare f5 blue\n\
        erase\nundo\narrow e2\narrow e2e2\nsquare é5\nsquare d5 red blue\nsave game.pgn\n";
    let run = scratch.pipe(&["analyse"], script);
    assert_eq!(run.stdout.matches("Refused:").count(), 4, "{run:?}");
    for wanted in ["Erased the blue square f5.", "Arrows: g1 to f3, d8 to h4 (red), f8 to c5 (red)"]
    {
        assert!(run.stdout.contains(wanted), "{run:?}");
    }
    assert!(scratch.read("game.pgn").contains("{ [%cal Gg1f3,Rd8h4,Rf8c5] } { [%csl Bd5] }"));
}
