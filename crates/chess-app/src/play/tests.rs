//! The game's screen, played by keys and mouse against a clock that the test turns.

use std::time::Duration;

use chess_core::tree::Step;
use chess_core::{Color, Position};
use chess_files::open_game::OpenGame;
use chess_study::players::Players;
use insta::assert_snapshot;
use ratatui::style::{Color as Shade, Modifier};
use tui_kit::testing::Driver;
use tui_kit::{ColorDepth, Hidden};

use super::command::Command;
use super::setup::Setup;
use super::{ComputerOptions, PlayScreen, PlaySession};
use crate::board::session::Session;
use crate::context::{Audience, Chess, Context, Interface};
use crate::route::Destination;
use crate::target::{Input, Target};
use crate::testing::{self, Bench};

const OPENING: &str = "e4\nd5\nexd5\nnf6\nbb5\n";
const PROMOTION: &str = "4k3/1P6/8/8/8/8/7p/4K3 w - - 0 1";

/// Ada against Ben. An empty `fen` or `clock` means the usual.
fn setup(fen: &str, clock: &str) -> Setup {
    Setup {
        players: Players { names: ["Ada", "Ben"].map(|name| Some(name.into())), computer: None },
        control: clock.parse().ok(),
        ..Setup::new(fen.parse().unwrap_or_else(|_| Position::start()), false)
    }
}

fn game(fen: &str, clock: &str) -> Bench {
    let live = setup(fen, clock).into_game(None);
    Bench::new(|Context { app, now, .. }| {
        // A script's game is saved nowhere, so no real time is refunded to its clocks.
        let game = OpenGame::start(live, None, Audience::Script, &app.library(), *now).unwrap();
        PlayScreen::new(PlaySession::new(game, ComputerOptions::new(app), app.interface))
    })
}

fn square(name: &str) -> Target {
    Target::Square(name.parse().unwrap())
}

#[test]
fn the_screens_look_like_this() {
    let mut bench = game("", "5+3");
    bench.write(OPENING).write("note A sharp line\n").wait(285_500).write("b8");
    assert_snapshot!("check", bench.text());
    assert_snapshot!("large", bench.resize(160, 50).text());
    assert_snapshot!("ascii", bench.theme(&["--ascii"], ColorDepth::None).resize(80, 24).text());
    assert_snapshot!("ascii_large", bench.resize(110, 40).text());
    assert_snapshot!("help", game("", "").write("?").text());
    assert_snapshot!("promotion", game(PROMOTION, "").write("b8\n").text());
    assert_snapshot!("mate", game("", "").write("f3\ne5\ng4\nqh4\n\t").text());
}

#[test]
fn it_draws_at_every_size() {
    for (fen, typed, wanted) in [
        ("", &*format!("{OPENING}="), "Bb5+"),
        (PROMOTION, "b8\n", "knight"),
        ("", "?", "Take back a move"),
    ] {
        let mut bench = game(fen, "5+3");
        bench.write(typed);
        bench.shows_in_every_window(wanted);
    }
}

#[test]
fn no_key_has_two_meanings() {
    let folder = tempfile::tempdir().unwrap();
    let context = &mut testing::context(Interface::Screen, folder.path());
    let mut session = PlaySession::in_library(setup("", "5+3"), context).unwrap();
    let first_move = Position::start().legal_moves()[0];
    let resign = Command::Resign(Some(Color::White));
    for command in [Command::Play(first_move), Command::TogglePause, resign] {
        session.execute(command, context).unwrap();
        for step in [Step::Start, Step::End] {
            session.step(step);
            assert_eq!(session.keys().keymap().clashes(), [""; 0]);
        }
    }
}

#[test]
fn the_footer_can_be_clicked() {
    game("", "")
        .write("e4\n")
        .click_on("undo")
        .shows("Took back 1. e4")
        .click_on("help")
        .shows("Help");
}

#[test]
fn two_people_are_asked_who_resigns() {
    let mut bench = Bench::at(Destination::NewGame(Box::new(setup("", ""))));
    bench.write("e4\nresign\n\n").lacks("Who resigns?").lacks("Game over");
    bench.write("resign\n").click_on("White (Ada)").shows("Game over  0-1");
}

#[test]
fn the_clock_ticks_pauses_and_falls() {
    let mut bench = game("", "0.5+0");
    assert_eq!(bench.wait(99_000).sleep(), None);
    assert_eq!(
        bench.write("e4\n").wait(400).shows("0:29").sleep(),
        Some(Duration::from_millis(601))
    );
    assert_eq!(bench.write(" ").wait(99_000).shows("Paused").shows("0:29").sleep(), None);
    bench.write(" ").wait(20_000).shows("0:09.6");
    bench.send(Input::Hidden(Hidden::Suspended)).wait(99_000).shows("0:09.6").press("Enter");
    bench.wait(9_599).lacks("wins").wait(1).shows("White wins on time. 1-0");
    assert_eq!(bench.write("e5\n").shows("the game is over").sleep(), None);
}

#[test]
fn the_cursor_moves_as_the_board_is_drawn() {
    let mut bench = game("", "");
    bench.press("Enter Enter Up Up Enter").shows("1. e4");
    bench.press("Tab Down Down Down Right Enter Up Enter").shows("d6");
    bench.press("Left Enter").shows("there is no piece on e6");
}

#[test]
fn a_square_alone_marks_its_moves() {
    let dots = |bench: &mut Driver<Chess>| bench.text().matches('●').count();
    let mut bench = game("", "");
    assert_eq!(dots(bench.write("g1")), 2);
    assert_eq!(dots(bench.write("\n")), 2);
    assert_eq!(dots(bench.write("f3\n").shows("1. Nf3")), 0);
}

#[test]
fn a_click_takes_the_square_under_the_pointer() {
    let mut bench = game("", "");
    assert_eq!(bench.target(5, 2), Some(square("a8")));
    assert_eq!(bench.write("\t").target(5, 2), Some(square("h1")));
    bench.click(10, 2).click(15, 6).shows("1. Nf3");
    assert_eq!(bench.resize(160, 50).target(20, 3), Some(square("h1")));
}

#[test]
fn the_ways_to_move_can_be_mixed() {
    game("", "").write("e2").click(25, 10).shows("1. e4").lacks("e2");
    game("", "").click(25, 14).write("e4\n").shows("1. e4");
    game("", "").write("e2\n").press("Up Up Enter").shows("1. e3");
}

#[test]
fn a_click_between_two_squares_never_guesses() {
    let mut bench = game("", "");
    bench.click(25, 13).shows("●");
    bench.click(25, 11).lacks("1. e").shows("nearer the middle");
    bench.click(25, 9).shows("1. e4");
}

#[test]
fn dragging_the_king_onto_its_rook_castles() {
    let drag = |fen, from, to| {
        let mut bench = game(fen, "");
        bench
            .send(Input::Press { cell: (0, 0).into(), target: Some(square(from)) })
            .send(Input::Drag(square(to)));
        bench.send(Input::Release(square(to)));
        bench
    };
    drag("4k3/8/8/8/8/8/8/RK6 w A - 0 1", "b1", "a1").shows("1. O-O-O");
    drag("4k3/8/b7/8/8/8/8/4K2R w K - 0 1", "e1", "h1").shows("through an attacked square, f1");
}

#[test]
fn a_typed_promotion_is_marked_as_the_arrows_would_mark_it() {
    let marked = |bench: &mut Driver<Chess>| -> String {
        let cells = bench.buffer().content.clone().into_iter();
        let reversed = cells.filter(|cell| cell.modifier.contains(Modifier::REVERSED));
        reversed.map(|cell| cell.symbol().to_owned()).collect()
    };
    assert!(marked(game(PROMOTION, "").write("b8\n").press("Up")).contains("knight"));
    let typed = marked(game(PROMOTION, "").write("b8\nn"));
    assert!(typed.contains("knight") && !typed.contains("queen"), "{typed}");
}

#[test]
fn promotion_asks_which_piece() {
    game(PROMOTION, "").write("b8\nn\n").shows("b8=N");
    game(PROMOTION, "").write("b8\nqueen\n").shows("b8=Q").lacks("not a move");
    game(PROMOTION, "").write("b8\nundo\n").lacks("b8=");
    game(PROMOTION, "").write("b7\nb8\n").press("Down Enter").shows("b8=R+");
    game(PROMOTION, "").write("b8\n").click_on("bishop").shows("b8=B");
    game(PROMOTION, "").write("b8\n").press("Esc").lacks("Promote").lacks("b8=");
}

#[test]
fn browsing_leaves_the_game_alone() {
    let mut bench = game("", "");
    let present = bench.write(OPENING).text();
    bench.write("[[[").shows("Looking back").lacks("+1");
    bench.write("fen\n").shows("rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w");
    assert_eq!(bench.press("Home End").text(), present);
    bench.write("[c6\n").shows("This is an earlier position").lacks("c6");
}

#[test]
fn notes_and_questions_are_about_the_move_in_view() {
    let mut bench = game("", "");
    bench.write(OPENING).write("[[[[note x\n").shows("Noted on 1. e4.").shows("Looking back");
    bench.write("moves g8\n").shows("The knight on g8 can play Nf6 Nh6");
    let mut bench = game("", "");
    bench.write("f3\ne5\ng4\nd6\n[!");
    bench.wait_for("Hint: Qh4#").shows("Looking back");
}

#[test]
fn the_opening_is_named() {
    game("", "").write("e4\nc5\n").shows("B20 Sicilian Defense");
}

#[test]
fn typing_over_the_help_loses_no_letter() {
    game("", "").write("?e4\n").shows("1. e4");
}

#[test]
fn every_square_sets_both_colours_and_the_sides_differ() {
    for depth in [ColorDepth::Ansi16, ColorDepth::Ansi256] {
        let cells = game("", "").theme(&["--glyphs", "standard"], depth).buffer().content.clone();
        for pawn in ["♙", "♟\u{FE0E}"] {
            let pawns: Vec<_> = cells.iter().filter(|cell| cell.symbol() == pawn).collect();
            assert_eq!(pawns.len(), 8);
            assert!(pawns.iter().all(|cell| ![cell.bg, Shade::Reset].contains(&cell.fg)));
            assert!(pawns.iter().all(|cell| cell.bg != Shade::Reset));
            assert_ne!(pawns[0].bg, pawns[1].bg);
        }
    }
}

#[test]
fn glyphs_can_be_swapped() {
    let rook_on_a8 = |options: &[&str]| {
        game("", "").theme(options, ColorDepth::Ansi256).buffer().content.clone()[2 * 80 + 5]
            .symbol()
            .to_owned()
    };
    assert_eq!(rook_on_a8(&["--glyphs", "standard"]), "♜");
    assert_eq!(rook_on_a8(&["--glyphs", "swapped"]), "♖");
    game("", "").theme(&["--glyphs", "solid"], ColorDepth::Ansi256).lacks("♖");
    game("", "").theme(&["--glyphs", "solid"], ColorDepth::None).shows("♖");
}
