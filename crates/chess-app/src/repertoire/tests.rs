//! The drill and the overview, from the title screen.

use std::fs;
use std::path::PathBuf;

use chess_core::{Color, Position};
use chess_files::clock::now;
use chess_files::repertoires::progress::StoredProgress;
use chess_files::repertoires::{Sources, progress};
use chess_study::repertoire::{ProgressKey, Stage};

use crate::context::Audience;
use crate::route::Destination;
use crate::saved::Saved;
use crate::testing::Bench;

const KINGS_PAWN: &str = "[Event \"Open games\"]\n\n\
    1. e4 {Takes the centre. [%cal Gd2d4]} (1. f3? {Bares the king.} e5 2. g4 Qh4#) \
    1... e5 {Now Nf3 is best.} 2. Nf3 (2. Bc4) *\n\n";
const SICILIAN: &str = "[Event \"Sicilian\"]\n\n1. e4 c5 2. c3 *\n";

fn file(bench: &Bench) -> PathBuf {
    bench.data_folder().join("white.pgn")
}

/// The overview of `pgn`, as White's repertoire.
fn overview(pgn: &str) -> Bench {
    let mut bench = Bench::at(Destination::Home);
    fs::write(file(&bench), pgn).unwrap();
    Sources::open(bench.data_folder()).unwrap().add_file(&file(&bench), Color::White).unwrap();
    bench.write("d").wait_for("As White");
    bench
}

/// The question for the first move, which is due.
fn first_question() -> Bench {
    let mut bench = overview(KINGS_PAWN);
    progress::lapse(bench.data_folder(), [&Position::start()], now()).unwrap();
    bench.press("Enter").shows("Play your move");
    bench
}

fn first_stage(bench: &Bench) -> Stage {
    let key = ProgressKey::of(&Position::start());
    Saved::<StoredProgress>::open(bench.data_folder(), Audience::Person).get().0.stage(key, now())
}

#[test]
fn new_moves_are_shown_with_their_comments_and_then_asked_without() {
    let mut bench = overview(KINGS_PAWN);
    bench.shows("Today: 2 new moves.").press("Enter").run_for(2000);
    bench.shows("New move: 1. e4.").shows("Takes the centre.").press("Enter").run_for(2000);
    bench.shows("New move: 2. Nf3. You also have 2. Bc4.").shows("Now Nf3 is best.");
    assert_eq!(first_stage(&bench), Stage::New);
    bench.press("Enter").shows("Play your move").lacks("e4").write("e4\n").shows("Right: 1. e4.");
    assert_eq!(first_stage(&bench), Stage::Learnt);
    bench.run_for(2000).shows("e5").lacks("Nf3").write("history\n").lacks("Nf3");
    bench.write("Bc4\n").shows("Right: 2. Bc4.").press("Enter").shows("You found 2 of 2 moves");
    bench.press("Enter").wait_for("Nothing is due.").write("r").shows("Play your move");
}

#[test]
fn a_hasty_key_does_not_pass_a_new_move_unseen() {
    overview(KINGS_PAWN).press("Enter Enter").shows("New move: 1. e4.");
}

#[test]
fn a_move_that_is_typed_while_one_is_shown_opens_nothing() {
    let mut bench = overview("1. c4 e5 2. a3 *");
    bench.press("Enter").run_for(2000);
    for typed in ["c4\n", "a3\n", "nf3\n", "qd2\n"] {
        bench.write(typed).shows("New move: 1. c4.").shows("press Enter to go on");
    }
    bench.press("Enter").run_for(2000).shows("New move: 2. a3.");
}

#[test]
fn a_miss_shows_the_move_and_comes_back() {
    let mut bench = first_question();
    bench.write(".").shows("Missed. Your move is 1. e4.").shows("Takes the centre.");
    bench.press("Enter").run_for(2000).press("Enter").run_for(2000).shows("You missed this one");
    assert_eq!(first_stage(&bench), Stage::Due);
    bench.write("e4\n").shows("0 of 1");
    assert_eq!(first_stage(&bench), Stage::Learnt);
}

#[test]
fn a_wrong_move_is_called_what_it_is() {
    first_question().write("f3\n").shows("warns against 1. f3?").shows("Bares the").shows("Qh4#");
    first_question().write("d4\n").wait_for("1. d4 is a sound move, but not yours.");
    let mut bench = first_question();
    bench.write("e4\n").run_for(2000).press("Enter").run_for(2000).write("Ba6\n");
    bench.wait_for("2. Ba6 is a blunder, met by 2... ").shows("xa6");
}

#[test]
fn one_key_analyses_and_one_plays_on_with_the_players_colour() {
    let mut bench = first_question();
    bench
        .write(".")
        .press("Ctrl-A")
        .lacks("To do")
        .shows("Takes the centre.")
        .press("Esc")
        .shows("To do");
    bench.press("Ctrl-P").lacks("To do").wait_until(|it| it.text().contains("White to move"));
}

#[test]
fn a_long_comment_can_be_read_to_its_end_in_every_window() {
    let mut bench =
        overview(&format!("1. e4 {{{} Finis.}} *", "Words and more words. ".repeat(30)));
    bench.shows_in_every_window("As White");
    bench.press("Enter").run_for(2000);
    bench.shows_in_every_window("New move");
    bench.resize(80, 24).lacks("Finis.").click_on("read on").shows("Finis.");
}

#[test]
fn a_chapter_is_drilled_alone() {
    let mut bench = overview(&[KINGS_PAWN, SICILIAN].concat());
    bench.shows("3 new moves").press("End").shows("2 new moves");
    bench.press("Enter").run_for(2000).press("Enter").run_for(2000).shows("New move: 2. c3.");
}

#[test]
fn progress_outlasts_a_missing_file_and_an_edit() {
    let mut bench = first_question();
    bench.write("e4\n");
    fs::remove_file(file(&bench)).unwrap();
    bench.press("Esc").wait_for("white.pgn").lacks("As White");
    fs::write(file(&bench), SICILIAN).unwrap();
    bench
        .press("Esc")
        .wait_for("1 opening move to drill")
        .write("d")
        .wait_for("Today: 1 new move.");
}

#[test]
fn a_newcomer_is_told_how_to_get_a_repertoire() {
    let mut bench = Bench::at(Destination::Openings);
    bench.wait_for("repertoire add FILE").press("Enter");
    bench.shows_in_every_window("no repertoire");
    bench.resize(80, 24).write("b").wait_for("Not built");
}
