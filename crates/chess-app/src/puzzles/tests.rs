//! The puzzle screen, driven by keys.

use std::fs;

use chess_files::input::puzzles::Row;
use chess_files::mistakes;
use chess_study::puzzles::{OwnMistake, Progress, Puzzle, PuzzleFilter};
use insta::assert_snapshot;

use super::command::Command;
use super::keys::keys;
use super::{PuzzleScreen, PuzzleSession, SavedProgress, Source};
use crate::board::session::Session;
use crate::context::{Audience, Context, Interface};
use crate::route::Destination;
use crate::testing::{self, Bench};

/// A session over a data folder that holds one mistake: a missed fork.
fn session(source: Source, context: &Context) -> PuzzleSession {
    let fen = "r4k2/8/8/3N4/8/8/7P/4K3 b - - 0 1";
    let mut puzzle = Puzzle::from_lichess(fen, "Ke8 Nc7+ Kd7 Nxa8").unwrap();
    puzzle.themes = vec!["fork".to_owned()];
    let played = puzzle.position().read_move("h4").unwrap();
    let mistake = OwnMistake { puzzle, played, game: "Ada - Ben".to_owned(), reason: None };
    let folder = context.app.data_folder().unwrap();
    mistakes::keep(folder, vec![mistake]).unwrap();
    PuzzleSession::new(source, SavedProgress::open(folder, Audience::Person))
}

fn open(source: Source) -> Bench {
    Bench::new(|context| PuzzleScreen::new(session(source, context)))
}

fn training() -> Bench {
    open(Source::training(PuzzleFilter::default()))
}

fn own_mistake() -> Bench {
    open(Source::own_mistakes(PuzzleFilter::default()))
}

fn saved(bench: &Bench) -> Progress {
    SavedProgress::open(bench.data_folder(), Audience::Script).progress().clone()
}

#[test]
fn it_looks_as_it_should() {
    let mut bench = own_mistake();
    assert_snapshot!("hint", bench.write("!").text());
    assert_snapshot!("solved", bench.write("Nc7\nNxa8\n").text());
    assert_snapshot!("statistics", bench.write("%").text());
}

#[test]
fn it_draws_at_every_size() {
    for (typed, wanted) in [("", "White to move"), (".", "Missed"), (">", "Rating")] {
        let mut bench = own_mistake();
        bench.write(typed);
        bench.shows_in_every_window(wanted);
    }
}

#[test]
fn an_own_mistake_comes_first_and_is_solved_move_by_move() {
    let mut bench = training();
    bench.shows("your game Ada - Ben").shows("You played h4").lacks("Nc7").lacks("fork");
    bench.write("nc7\n").shows("Right.").lacks("Kd7").wait(400).shows("The reply is 2... Kd7");
    bench.write("c7a8\n").shows("Solved").shows("Nc7+ forks the king and the rook.");
    assert_eq!((saved(&bench).streak, bench.sleep()), (1, None));
    bench.press("Enter").shows("Puzzle 2").shows("rated").lacks("your game");

    let mut later = Bench::new(|_| {
        let saved = SavedProgress::open(bench.data_folder(), Audience::Person);
        PuzzleScreen::new(PuzzleSession::new(Source::training(PuzzleFilter::default()), saved))
    });
    later.lacks("your game").shows("Streak 1");
}

#[test]
fn a_wrong_move_counts_at_once_and_only_once() {
    let mut bench = own_mistake();
    bench.write("Nd7\n").lacks("Missed").write("Nf6\n").shows("Missed: Nf6+").lacks("Nc7");
    assert_eq!(saved(&bench).total.tried, 1);
    bench.write("h3\n.").shows("The solution is 2. Nc7+ Kd7 3. Nxa8.");
    assert_eq!((saved(&bench).total.tried, saved(&bench).total.solved), (1, 0));
    let before = bench.buffer().clone();
    assert_ne!(bench.press("Right").buffer(), &before);
    assert_eq!(bench.press("Left").buffer(), &before);
    bench.press("Enter").shows("No more puzzles. You solved 0 of 1 puzzle.");
    bench.write("%").shows("0 of 1 unaided");
    assert!(bench.press("Esc Enter").has_ended());
}

#[test]
fn hints_come_in_steps_and_the_analysis_board_only_afterwards() {
    let mut bench = own_mistake();
    bench.write("!").shows("look for a fork").write("!").shows("the knight on d5").lacks("Nc7");
    bench.write("analyse\n").shows("solve it first").write("!").shows("play Nc7+");
    bench.press("Ctrl-A").shows("solve it first");
    bench.write("Nc7\nNxa8\n").shows("Solved with a hint");
    bench.write("a").shows("played in the game").press("Esc").shows("Solved with a hint");
}

#[test]
fn a_skipped_puzzle_counts_for_nothing_and_does_not_come_back() {
    let mut bench = training();
    bench.write(">").shows("Puzzle 2").lacks("your game").write("%").shows("none tried");
    assert_eq!(saved(&bench).total.tried, 0);
}

#[test]
fn board_commands_give_nothing_away() {
    let mut bench = own_mistake();
    bench.write("moves d5\n").shows("can play Nb4 Nb6 Nc3 Nc7 Ne3 Ne7 Nf4 Nf6");
    bench.write("d5\n").shows("Nc3 Nc7 Ne3").press("Esc");
    bench.write("opening\n").shows("This opening has no name.");
    bench.press("] End").write("history\n").shows("1... Ke8").lacks("Nc7");
    bench.press("[").write("Kf7\n").shows("an earlier position").press("End");
    assert_eq!(saved(&bench).total.tried, 0);
    bench.write(".:moves d5\n").shows("Nc3 Nc7+ Ne3");
}

#[test]
fn a_result_that_cannot_be_saved_is_saved_with_the_next() {
    let mut bench = training();
    let path = bench.data_folder().join("chess-puzzles.json");
    let original = fs::read(&path).unwrap();
    fs::write(&path, r#"{"version": 99}"#).unwrap();
    bench.write(".").shows("Cannot save puzzle progress");
    fs::write(&path, original).unwrap();
    bench.write("\n.");
    assert_eq!(saved(&bench).total.tried, 2);
}

#[test]
fn only_the_first_bad_rows_are_named_on_the_way_out() {
    let rows = (1..=150).map(|number| Ok(Row::Bad(format!("row {number}"))));
    let mut bench = open(Source::of_rows(Box::new(rows)));
    bench.wait_for("There is no puzzle to set.").press("Esc");
    assert_eq!(bench.context().exit_messages[99..], ["row 100", "and 50 more were skipped"]);
}

#[test]
fn the_title_screen_leads_to_the_built_in_puzzles() {
    Bench::at(Destination::Home).click_on("Puzzles").shows("Puzzle 1").press("Esc").shows("Quit");
}

#[test]
fn no_key_is_bound_twice() {
    let folder = tempfile::tempdir().unwrap();
    let mut context = testing::context(Interface::Screen, folder.path());
    let mut session = session(Source::own_mistakes(PuzzleFilter::default()), &context);
    session.advance(&mut context);
    for command in [Command::Hint, Command::Solution, Command::Next] {
        session.execute(command, &mut context).unwrap();
        session.advance(&mut context);
        assert_eq!(keys(&session.run).keymap().clashes(), [""; 0], "after {command:?}");
    }
}
