//! The progress screen, over a small library.

use chess_core::Color;
use chess_core::pgn::Reader;
use chess_core::tree::GameTree;
use chess_engine::{Analyser, Engine, Unwatched};
use chess_files::library::NewGame;
use chess_files::mistakes;
use chess_study::puzzles::{Intake, Origin, OwnMistake, Puzzle};
use chess_study::review::{Cause, Effort, Kind, Phase, Review};
use chess_study::statistics::{Point, Scope};
use tui_kit::ColorDepth;

use super::report::{Chart, Unit};
use super::{ProgressScreen, chart};
use crate::context::Context;
use crate::testing::{Bench, theme};

/// White leaves a knight to be taken.
const GAME: &str = "[Site \"https://lichess.org\"]\n[White \"Ada\"]\n[Black \"Ben\"]\n\n\
    1. e4 e5 2. Nf3 d6 3. Ng5 { [%clk 0:00:05] } Qxg5 0-1";

fn reviewed_game() -> GameTree {
    let effort = Effort::Nodes(100_000);
    let mut tree = Reader::new(GAME.as_bytes()).next().unwrap().unwrap().parse().0;
    let mut review = Review::of(&tree, effort);
    let mut engines = [Box::new(Engine::with_hash(0, 1)) as Box<dyn Analyser + Send>];
    review.analyse(effort, &mut engines, || Unwatched, |_| {}).unwrap();
    review.store(&mut tree);
    tree
}

fn keep(cause: Cause, fen: &str, moves: &str, game: &str, context: &Context) {
    let puzzle = Puzzle::from_lichess(fen, moves).unwrap();
    let played = puzzle.position().read_move("Kh1").unwrap();
    let kind = Kind::Other(cause);
    let origin =
        Some(Origin { kind, phase: Phase::Endgame, opening: None, cost: 9, played_at: None });
    let mistake = OwnMistake { game: game.to_owned(), origin, ..OwnMistake::new(puzzle, played) };
    mistakes::keep(context.app.data_folder().unwrap(), vec![mistake], Intake::Daily).unwrap();
}

/// The screen of a player with so many reviewed games, of which the first is rapid and the rest blitz.
fn with_games(count: usize) -> Bench {
    Bench::new(|context| {
        let game = reviewed_game();
        let on_day = |day: usize| {
            let mut tree = game.clone();
            tree.tags.set("Date", format!("2026.03.{day:02}"));
            tree.tags.set("TimeControl", if day == 1 { "600+0" } else { "300+0" });
            tree.tags.set("WhiteElo", (1200 + 10 * day).to_string());
            NewGame::new(tree, Color::White).unwrap()
        };
        context.app.library().importer().add((1..=count).map(on_day).collect()).unwrap();
        let fen = "r5k1/5ppp/8/8/8/8/8/4R1K1 b - - 0 1";
        keep(Cause::MissedMate, fen, "a8a2 e1e8", "Ada - Cy", context);
        keep(Cause::HangingPiece, fen, "a8a3 e1e8", "Ada - Dee", context);
        ProgressScreen::new(Scope::default(), context).unwrap()
    })
}

#[test]
fn a_key_practises_what_costs_most_and_nothing_else() {
    let mut bench = with_games(12);
    bench.wait_for("[1] Leaving a piece to be taken").shows("12 errors in 12 games");
    bench.press("Right 1").shows("Ada - Dee").press(". Enter").shows("No more puzzles");
}

#[test]
fn every_page_fits_every_window() {
    let mut bench = with_games(12);
    bench.wait_for("What costs you most");
    for wanted in ["Accuracy", "From 1220 to 1320", "As White", "Philidor", "Losses by", "A tenth"]
    {
        bench.resize(80, 24).press("Tab");
        bench.shows_in_every_window(wanted);
    }
}

#[test]
fn a_speed_narrows_the_figures_and_a_handful_proves_nothing() {
    let mut bench = with_games(12);
    bench.wait_for("lost 12,").press("s").shows("Your progress in blitz").shows("lost 11,");
    bench.press("s").shows("in rapid").shows("score of 0/1").shows("too early to tell");
    bench.lacks("[1]").shows("[p] Practise 2 mistakes").press("1").shows("Your progress in rapid");
    bench.press("s").shows("lost 12,");
}

#[test]
fn an_empty_library_says_what_to_do() {
    let mut bench = Bench::new(|context| ProgressScreen::new(Scope::default(), context).unwrap());
    bench.press("Right Down 1").wait_for("No games yet").lacks("Trends");
    bench.click_on("Play the computer").shows("Level").press("Esc").shows("No games yet");
    assert!(bench.press("q").has_ended());
}

#[test]
fn a_chart_draws_its_line_against_its_scale() {
    let point = |(date, value): (&str, f64)| Point { date: date.parse().unwrap(), value };
    let points = [("2025", 1000.0), ("2026", 1200.0), ("2027", 1100.0)].map(point).to_vec();
    let chart = Chart { points, unit: Unit::Rating };
    let lines = chart::lines(&chart, 18, 3, &theme(&[], ColorDepth::None));
    assert_eq!(
        lines.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [" 1200 ┤    ╭───╮  ", " 1100 ┤  ╭─╯   ╰──", " 1000 ┤──╯        ", "       2025   2027",]
    );
}
