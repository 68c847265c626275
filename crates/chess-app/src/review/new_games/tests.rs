//! The screen, over a small library and the real engine.

use std::fs::{self, File};

use chess_core::Color;
use chess_core::pgn::Reader;
use chess_files::library::NewGame;
use chess_files::mistakes;
use chess_study::review::Review;

use super::NewGamesScreen;
use crate::context::Context;
use crate::review::ReviewScreen;
use crate::testing::Bench;

/// In each, Ada has White and does not take a queen.
const GAMES: &str = r#"[Date "2024.03.07"] [White "Ada"] [Black "Ben"] [Result "0-1"]

1. e4 e5 2. Nf3 Qh4 3. a3 0-1

[Date "2024.05.01"] [White "Ada"] [Black "Cy"] [Result "1-0"]

1. e4 e5 2. b3 Nc6 3. Nf3 Qh4 4. a3 1-0
"#;

fn import(context: &Context) {
    let texts = Reader::new(GAMES.as_bytes()).map(Result::unwrap);
    let games = texts.map(|text| NewGame::new(text.parse().0, Color::White).unwrap());
    context.app.library().importer().add(games.collect()).unwrap();
}

fn started() -> Bench {
    Bench::new(|context| {
        import(context);
        NewGamesScreen::new(context).unwrap()
    })
}

#[test]
fn each_game_is_listed_and_opens_with_its_review() {
    let mut bench = started();
    bench.wait_for("Reviewed 2 games, and kept 2 mistakes as puzzles.").shows("Press t");
    let text = bench.text();
    assert!(text.find("2024.05.01  Won").unwrap() < text.find("2024.03.07  Lost").unwrap());
    assert_eq!(bench.context().app.library().summary().to_review, 0);
    assert_eq!(mistakes::count_due(bench.data_folder()).value, 2);

    bench.press("Down Enter").shows("White's costliest move was 3. a3??").lacks("Reviewing");
    bench.press("Esc").shows("Review your new games");
    bench.press("t").shows("You played a3").press("Esc");
    bench.shows_in_every_window("Reviewed 2 games");
    assert!(bench.context().app.drafts.is_empty());
}

#[test]
fn a_damaged_file_of_puzzles_that_is_set_aside_is_named_on_the_way_out_too() {
    let mut bench = Bench::new(|context| {
        import(context);
        fs::write(context.app.data_folder().unwrap().join("chess-puzzles.json"), "{").unwrap();
        NewGamesScreen::new(context).unwrap()
    });
    bench.wait_for("Reviewed 2 games, and kept 2 mistakes as puzzles.");
    bench.shows("chess-puzzles.damaged-1.json").press("Esc");
    assert!(bench.context().exit_messages[0].contains("chess-puzzles.damaged-1.json"));
}

#[test]
fn with_nothing_to_do_it_says_why() {
    let mut bench = Bench::new(|context| NewGamesScreen::new(context).unwrap());
    bench.wait_for("you have no games yet").press("Enter Down Esc");
    assert!(bench.has_ended());
}

#[test]
fn escape_stops_it_and_leaves_the_rest_for_later() {
    let mut bench = Bench::new(|context| {
        import(context);
        context.app.review_time = std::time::Duration::from_secs(3600);
        NewGamesScreen::new(context).unwrap()
    });
    bench.wait_for("Reviewed 0 of 2 games").press("Enter Esc");
    bench.wait_for("Stopped.").shows("Reviewed 0 of 2 games.");
    assert_eq!(bench.context().app.library().summary().to_review, 2);
    assert!(bench.press("Esc").has_ended());
}

#[test]
fn it_waits_for_another_program_that_is_at_the_same_job() {
    let mut lock = None;
    let mut bench = Bench::new(|context| {
        import(context);
        let path = context.app.data_folder().unwrap().join("chess-review.lock");
        lock.insert(File::create(path).unwrap()).lock().unwrap();
        NewGamesScreen::new(context).unwrap()
    });
    bench.wait_for("Another chess-cli is reviewing");
    drop(lock);
    bench.wait_for("Reviewed 2 games");
}

#[test]
fn a_library_game_that_is_reviewed_alone_keeps_its_review_and_only_your_mistakes() {
    let mut bench = Bench::new(|context| {
        import(context);
        let library = context.app.library();
        ReviewScreen::new(library.open(&library.games().value[0].handle).unwrap(), context)
    });
    bench.wait_for("1 mistake is kept as a puzzle.");
    bench.press("k").lacks("Which player").wait_for("among your puzzles already");
    let library = bench.context().app.library();
    let text = library.games().value[0].handle.text().unwrap();
    assert!(Review::stored(&text.parse().0).is_some());
    assert_eq!(library.summary().to_review, 1);
    let puzzles = fs::read_to_string(bench.data_folder().join("chess-puzzles.json")).unwrap();
    assert!(puzzles.contains("\"played\": \"a3\"") && puzzles.contains("\"missedCapture\""));
}
