//! Saving and resuming, and that neither loses anything.

use std::fs;

use super::{Running, assert_has, moves};
use crate::support::Scratch;

const FIRST_FORMAT: &str = include_str!("../../../../../fixtures/saved-games/format-1.pgn");
const FOREIGN: &str =
    "[White \"Odile\"]\n[Annotator \"Ivo\"]\n\n1. e4 {main} (1. d4 $1) 1... c5 *\n";

#[test]
fn the_first_format_opens_whole() {
    let scratch = Scratch::new();
    let run =
        scratch.write("game.pgn", FIRST_FORMAT).play("--resume game.pgn", "pause,notes,pieces,fen");
    for wanted in [
        "Odile \"Dil\" Pike against Computer (level 2), 10+5.",
        "\n1. e4 d5 2. exd5 Qxd5\n",
        "White has 9:41, Black 10:09.",
        "2. exd5: Très bien (I hope)\n",
        "White took: pawn\n",
        "rnb1kbnr/ppp1pppp/8/3q4/8/8/PPPP1PPP/RNBQKBNR w KQkq - 0 3\n",
    ] {
        assert_has(&run.stdout, wanted);
    }
    assert_eq!(moves(&scratch.read("game.pgn")), moves(FIRST_FORMAT));
    let rest = scratch.play("--resume game.pgn", "Nf3").stdout;
    assert_has(&rest, "\n3... ");
    assert_has(&moves(&scratch.read("game.pgn")), "(3. Nc3 { [%clk 0:09:50] } { gains time })");
}

#[test]
fn a_killed_game_resumes_with_its_history_and_no_second_program_can_join() {
    let scratch = Scratch::new();
    let mut game = Running::start(&scratch, &["play", "--save", "game.pgn", "--clock", "60"]);
    game.say("Nf3,Nf6,note again,Ng1,Ng8,Nf3,Nf6,Ng1");
    let rival = scratch.play("--resume game.pgn", "e5");
    assert_eq!(rival.code, 2);
    assert_has(&rival.stderr, "another chess-cli is playing into it");

    game.0.kill().unwrap();
    game.0.wait().unwrap();
    let run = scratch.play("--resume game.pgn", "notes,Ng8,draw");
    assert_has(&run.stdout, "1... Nf6: again");
    assert_has(&run.stdout, "Draw by threefold repetition");
    assert_eq!(
        (run.stderr.as_str(), scratch.names()),
        ("Saved to game.pgn\n", vec!["game.pgn".into()])
    );
}

#[test]
fn another_file_is_never_overwritten() {
    let scratch = Scratch::new();
    let refused = scratch.write("theirs.pgn", FOREIGN).play("--save theirs.pgn", "e4");
    assert_eq!(refused.code, 2);
    let run = scratch.play("", "e4,save theirs.pgn,save ours.pgn,e5,save ./ours.pgn,Nf3");
    assert_has(&run.stdout, "Refused: cannot write theirs.pgn: it already exists");
    assert_eq!(scratch.read("theirs.pgn"), FOREIGN);
    assert_eq!(moves(&scratch.read("ours.pgn")), "1. e4 e5 *");
}

#[test]
fn a_copy_that_has_gone_its_own_way_is_not_overwritten() {
    let scratch = Scratch::new();
    let mut game = Running::start(&scratch, &["play"]);
    game.say("e4,save copy.pgn");
    scratch.play("--resume copy.pgn", "c5");
    assert_has(&game.say("e5,save copy.pgn"), "it already exists");
    assert_eq!(moves(&scratch.read("copy.pgn")), "1. e4 c5 *");
    game.0.wait().unwrap();
}

#[test]
fn a_foreign_game_is_resumed_into_a_copy() {
    let scratch = Scratch::new();
    let both = format!("{FIRST_FORMAT}{FOREIGN}");
    assert_has(&scratch.write("both.pgn", &both).play("--resume both.pgn", "").stderr, "--game N");
    scratch.play("--resume both.pgn --game 2", "Nf3");
    assert_eq!(scratch.read("both.pgn"), both);
    scratch.play("--resume", "d6");
    let [copy] = &scratch.saved_games()[..] else { panic!("there should be one copy") };
    assert_has(copy, "[Annotator \"Ivo\"]");
    assert_eq!(moves(copy), "1. e4 { main } (1. d4 $1) 1... c5 2. Nf3 d6 *");

    let faulty = scratch.write("bad.pgn", "1. e4 e5 2. Ke3 *").play("--resume bad.pgn", "");
    assert_eq!(faulty.code, 1);
    assert_has(&faulty.stderr, "bad.pgn:1:13: game 1, move 2. Ke3");
}

#[test]
fn an_empty_game_leaves_no_file_and_a_rematch_gets_its_own() {
    let scratch = Scratch::new();
    assert_eq!(scratch.play("--save game.pgn", "").stderr, "");
    assert!(scratch.names().is_empty());
    let run = scratch.play("--save game.pgn", "e4,resign,rematch,d4");
    assert_eq!(run.stderr, "Saved to game.pgn\nSaved to game-2.pgn\n");
    assert_eq!(
        ["game.pgn", "game-2.pgn"].map(|name| moves(&scratch.read(name))),
        ["1. e4 1-0", "1. d4 *"]
    );
}

#[test]
fn a_failed_save_is_shown_and_the_game_is_rescued() {
    let scratch = Scratch::new();
    let mut game = Running::start(&scratch, &["play", "--save", "game.pgn"]);
    game.say("e4");
    scratch.write("game.pgn", FOREIGN);
    assert_has(&game.say("e5"), "Not saved: cannot write game.pgn: another program has changed it");
    fs::remove_file(scratch.path("game.pgn")).unwrap();
    assert_has(&game.say("Nf3"), "being saved again");
    scratch.write("game.pgn", FOREIGN);
    game.say("Nc6");
    assert!(game.0.wait().unwrap().success());
    assert_eq!(scratch.read("game.pgn"), FOREIGN);
    assert_eq!(moves(&scratch.saved_games()[0]), "1. e4 e5 2. Nf3 Nc6 *");
}

#[test]
fn a_game_that_can_be_saved_nowhere_is_printed() {
    let scratch = Scratch::new();
    let run =
        scratch.write("data", "a file").write("in.pgn", FOREIGN).play("--resume in.pgn", "f4");
    assert_eq!(run.code, 2);
    assert_has(&run.stderr, "1... c5 2. f4 *");
}

#[test]
fn names_and_notes_stay_text() {
    let scratch = Scratch::new();
    let name = "A\"]\n1. h4 \\\x1b[2J";
    let arguments = ["play", "--save", "game.pgn", "--clock", "5", "--white", name];
    let first = scratch.pipe(&arguments, "e4\nnote } e5 { [%clk 9:00:00] \x1b[31m\u{202e}\n");
    let second = scratch.play("--resume game.pgn", "notes");
    assert_has(&second.stdout, "\n1. e4\nBlack to move. White has 5:00,");
    assert_has(&second.stdout, r"1. e4: ) e5 ( [ %clk 9:00:00] [31m\u{202e}");
    assert!(![first.stdout, second.stdout, scratch.read("game.pgn")].concat().contains('\x1b'));
}

#[test]
fn stepping_back_from_the_end_changes_no_file_and_another_move_starts_one() {
    let scratch = Scratch::new();
    scratch.play("--save game.pgn --clock 5", "f3,e5,g4,Qh4");
    let finished = scratch.read("game.pgn");
    scratch.play("--resume game.pgn", "undo,undo,undo,undo");
    let run = scratch.play("--resume game.pgn", "undo,undo,e4");
    assert_has(&run.stdout, "Play goes on in game-2.pgn");
    assert_eq!(scratch.read("game.pgn"), finished);
    assert_has(&scratch.play("--resume game-2.pgn", "history").stdout, "\n1. f3 e5 2. e4\n");
    assert_has(&scratch.read("game-2.pgn"), "Qh4#");
}

#[test]
fn undone_moves_come_back_after_a_resume() {
    let scratch = Scratch::new();
    scratch.play("--save game.pgn", "e4,c5,undo,undo");
    scratch.play("--resume game.pgn", "redo,redo");
    let saved = scratch.read("game.pgn");
    assert_eq!(moves(&saved), "1. e4 c5 *");
    assert_has(&saved, "[ECO \"B20\"]\n[Opening \"Sicilian Defense\"]");
}

#[cfg(target_os = "linux")]
#[test]
fn a_game_at_any_path_is_found_again() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    for name in [&b"two\nlines.pgn"[..], b"caf\xe9.pgn", b"return.pgn\r"] {
        let scratch = Scratch::new();
        scratch.write("two", FOREIGN);
        let launch = scratch.terminal(&["play", "--plain", "--save"]);
        let mut terminal = launch.args([OsStr::from_bytes(name)]).spawn();
        terminal.wait_for("White to move");
        terminal.send("a3\rquit\r");
        terminal.wait_for_exit();
        assert_has(&scratch.play("--resume", "").stdout, "\n1. a3\n");
    }
}

#[test]
fn a_rating_an_exact_clock_and_a_drawn_resignation_open_whole() {
    let saved = include_str!("../../../../../fixtures/saved-games/format-1-with-rating.pgn");
    let scratch = Scratch::new();
    let said = scratch.write("game.pgn", saved).play("--resume game.pgn", "clocks").stdout;
    assert_has(&said, "Odile Pike against Computer (rated 1450), 0.1429+0.5.");
    assert_has(&said, "White resigned, but Black cannot mate. 1/2-1/2\nWhite has 0:08.5,");
    assert_eq!(scratch.read("game.pgn"), saved);
}

#[test]
fn a_game_is_resumed_past_a_typo_in_a_side_line_and_in_the_encoding_named() {
    let scratch = Scratch::new();
    scratch.write("old.pgn", b"[White \"L\xe1zni\xe8ka\"]\n\n1. e4 e5 (1... c5 2. Nf6) 2. Nf3 *");
    let run = scratch.play("--resume old.pgn --encoding windows-1250", "");
    assert_has(&run.stdout, "Láznička against Black, untimed.\n1. e4 e5 2. Nf3\n");
    assert_has(&run.stderr, "warning: game 1, move 2. Nf6");
}
