use std::path::Path;

use chess_study::puzzles::{OwnMistake, Progress, Puzzle, PuzzleFilter};
use tui_kit::KeyCode::{Enter, Left, Right};

use super::PuzzleScreen;
use crate::screens::testing::Bench;
use crate::session::puzzle::{PuzzleSession, SavedProgress, Source};
use chess_files::open_game::Audience;
use chess_files::mistakes;

/// A data folder that holds one mistake: a missed fork.
fn folder() -> tempfile::TempDir {
    let fen = "r4k2/8/8/3N4/8/8/7P/4K3 b - - 0 1";
    let mut puzzle = Puzzle::from_lichess(fen, "Ke8 Nc7+ Kd7 Nxa8").unwrap();
    puzzle.themes = vec!["fork".to_owned()];
    let played = puzzle.position().read_move("h4").unwrap();
    let mistake = OwnMistake { puzzle, played, game: "Ada - Ben".to_owned(), reason: None };
    let folder = tempfile::tempdir().unwrap();
    mistakes::keep(folder.path(), vec![mistake]).unwrap();
    folder
}

fn open(folder: &Path, source: fn(PuzzleFilter) -> Source) -> Bench {
    let saved = SavedProgress::open(folder, Audience::Person);
    Bench::new(PuzzleScreen::new(PuzzleSession::new(source(PuzzleFilter::default()), saved)))
}

fn saved(folder: &Path) -> Progress {
    SavedProgress::open(folder, Audience::Script).progress().clone()
}

#[test]
fn an_own_mistake_comes_first_and_is_solved_move_by_move() {
    let folder = folder();
    let mut bench = open(folder.path(), Source::training);
    bench.shows("your game Ada - Ben").shows("You played h4").lacks("Nc7").lacks("fork");
    bench.write("nc7\n").shows("Right.").lacks("Kd7").wait(400).shows("The reply is 2... Kd7");
    bench.write("c7a8\n").shows("Solved").shows("Nc7+ forks the king and the rook.");
    assert_eq!((saved(folder.path()).streak, bench.sleep()), (1, None));
    bench.press(&[Enter]).shows("Puzzle 2").shows("rated").lacks("your game");
    open(folder.path(), Source::training).lacks("your game").shows("Streak 1");
}

#[test]
fn a_wrong_move_counts_at_once_and_only_once() {
    let folder = folder();
    let mut bench = open(folder.path(), Source::own_mistakes);
    bench.write("Nd7\n").lacks("Missed").write("Nf6\n").shows("Missed: Nf6+").lacks("Nc7");
    assert_eq!(saved(folder.path()).total.tried, 1);
    bench.write("h3\n.").shows("The solution is 2. Nc7+ Kd7 3. Nxa8.");
    assert_eq!((saved(folder.path()).total.tried, saved(folder.path()).total.solved), (1, 0));
    let before = bench.cells();
    assert_ne!(bench.press(&[Right]).cells(), before);
    assert_eq!(bench.press(&[Left]).cells(), before);
    bench.press(&[Enter]).shows("No more puzzles. You solved 0 of 1 puzzle.");
    bench.write("s").shows("0 of 1 unaided");
}

#[test]
fn hints_come_in_steps_and_the_analysis_board_only_afterwards() {
    let folder = folder();
    let mut bench = open(folder.path(), Source::own_mistakes);
    bench.write("!").shows("look for a fork").write("!").shows("the knight on d5").lacks("Nc7");
    bench.write("analyse\n").shows("Solve it first").write("!").shows("play Nc7+");
    bench.write("Nc7\nNxa8\n").shows("Solved with a hint");
    bench.write("a").shows("played in the game");
}

#[test]
fn a_result_that_cannot_be_saved_is_saved_with_the_next() {
    let folder = folder();
    let (mut bench, path) =
        (open(folder.path(), Source::training), folder.path().join("chess-puzzles.json"));
    let original = std::fs::read(&path).unwrap();
    std::fs::write(&path, r#"{"version": 99}"#).unwrap();
    bench.write(".").shows("Cannot save puzzle progress");
    std::fs::write(&path, original).unwrap();
    bench.write("\n.");
    assert_eq!(saved(folder.path()).total.tried, 2);
}

#[test]
fn it_draws_at_every_size() {
    let folder = folder();
    open(folder.path(), Source::own_mistakes).shows_at_every_size("White to move");
    open(folder.path(), Source::own_mistakes).write(".").shows_at_every_size("Missed");
    open(folder.path(), Source::own_mistakes).write("\n").shows_at_every_size("Rating");
}
