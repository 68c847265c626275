//! The puzzle screen, driven by keys.

use std::fs;
use std::sync::Arc;

use chess_core::Position;
use chess_files::input::puzzles::Row;
use chess_files::mistakes;
use chess_study::motifs::Motif;
use chess_study::puzzles::{Exercise, Outcome, OwnMistake, Progress, Puzzle, PuzzleFilter};
use insta::assert_snapshot;
use tui_kit::Waker;

use super::command::Command;
use super::keys::keys;
use super::read_ahead::NextRow;
use super::{PuzzleScreen, PuzzleSession, SavedProgress, Source};
use crate::board::session::Session;
use crate::context::{Audience, Context, Interface};
use crate::profile::Profile;
use crate::route::Destination;
use crate::testing::{self, Bench};

/// A session over a data folder that holds one mistake: a missed fork.
fn session(source: Source, context: &Context) -> PuzzleSession {
    let fen = "r4k2/8/8/3N4/8/8/7P/4K3 b - - 0 1";
    let mut puzzle = Puzzle::from_lichess(fen, "Ke8 Nc7+ Kd7 Nxa8").unwrap();
    puzzle.themes = vec!["fork".to_owned()];
    let played = puzzle.position().read_move("h4").unwrap();
    let mistake = OwnMistake { game: "Ada - Ben".to_owned(), ..OwnMistake::new(puzzle, played) };
    let folder = context.app.data_folder().unwrap();
    mistakes::keep(folder, vec![mistake], chess_study::puzzles::Intake::AtOnce).unwrap();
    PuzzleSession::new(source, SavedProgress::open(folder, Audience::Person))
}

fn open(source: Source) -> Bench {
    Bench::new(|context| PuzzleScreen::new(session(source, context)))
}

fn training() -> Bench {
    open(Source::training(PuzzleFilter::default()))
}

fn own_mistake() -> Bench {
    open(Source::own_mistakes(PuzzleFilter::default(), None))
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
fn a_mistake_can_be_removed_but_not_by_a_stray_key() {
    let mut bench = training();
    bench.press("Del").shows("You played h4");
    assert_eq!(saved(&bench).repeats.len(), 1);
    bench.write(".").press("Del").shows("is removed").shows("Puzzle 2");
    assert_eq!(saved(&bench).repeats, []);
    bench.write("remove\n").shows("not one that comes back");

    let mut bench = own_mistake();
    bench.write("remove\n").shows("is removed");
    assert_eq!((saved(&bench).repeats.len(), saved(&bench).total.tried), (0, 0));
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
    Bench::at(Destination::Home)
        .click_on("Puzzles")
        .shows("Puzzle 1")
        .press("Esc")
        .shows("Settings");
}

/// The puzzles that `source` sets, while each is solved or missed in turn.
fn set_by(mut source: Source, mut progress: Progress, count: i64) -> Vec<Exercise> {
    let waker: Waker = Arc::new(|| {});
    let mut set = Vec::new();
    for minute in 0..count {
        let mut rows = std::iter::repeat_with(|| source.next(&progress, 60 * minute, &waker));
        let next = rows.find(|next| !matches!(next, NextRow::Pending));
        let Some(NextRow::Row(Row::Good(exercise))) = next else { break };
        let outcome = if minute % 2 == 0 { Outcome::Solved } else { Outcome::Missed };
        progress.record(&exercise, outcome, 60 * minute);
        set.push(*exercise);
    }
    set
}

#[test]
fn no_motif_is_set_three_times_running() {
    let easiest = Progress { rating: 400, rated: 100, ..Progress::default() };
    let set = set_by(Source::training(PuzzleFilter::default()), easiest, 60);
    assert_eq!(set.len(), 60);
    for three in set.windows(3) {
        let is_in_all = |motif| three.iter().all(|exercise| exercise.motifs().contains(motif));
        assert!(!Motif::ALL.iter().any(is_in_all), "{three:?}");
    }
    let forks = PuzzleFilter { rating: None, themes: vec!["fork".to_owned()] };
    assert_eq!(set_by(Source::training(forks), Progress::default(), 5).len(), 5);
}

#[test]
fn a_remembered_file_gives_what_suits_the_solver_and_a_lost_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.csv");
    let source = || Source::remembered(&path, PuzzleFilter::default(), &Profile::default());
    open(source()).shows("cannot").write(">").shows("rated");
    fs::write(&path, "").unwrap();
    open(source()).shows("--forget").write(">").shows("rated");
    let rows = "easy,r5k1/5ppp/8/8/8/8/8/4R1K1 b - - 0 1,a8a2 e1e8,600\n\
        near,r4k2/8/8/3N4/8/8/7P/4K3 b - - 0 1,f8e8 d5c7 e8d7 c7a8,1250\n";
    fs::write(&path, rows).unwrap();
    let ids = set_by(source(), Progress::default(), 3).into_iter().map(|it| it.puzzle.id);
    assert_eq!(ids.collect::<Vec<_>>(), ["near", "easy"]);
}

#[test]
fn the_move_that_allows_en_passant_is_named() {
    let position: Position = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1".parse().unwrap();
    let solution = vec![position.read_move("exd6").unwrap()];
    let row = Row::Good(Box::new(Puzzle::new(position, solution).unwrap().into()));
    open(Source::of_rows(Box::new([Ok(row)].into_iter()))).wait_for("White to move after d7-d5.");
}

#[test]
fn no_key_is_bound_twice() {
    let folder = tempfile::tempdir().unwrap();
    let mut context = testing::context(Interface::Screen, folder.path());
    let mut session = session(Source::own_mistakes(PuzzleFilter::default(), None), &context);
    session.advance(&mut context);
    for command in [Command::Hint, Command::Solution, Command::Next] {
        session.execute(command, &mut context).unwrap();
        session.advance(&mut context);
        assert_eq!(keys(&session.run).keymap().clashes(), [""; 0], "after {command:?}");
    }
}
