//! Premoves, against an opponent whose moves the test makes.

use anyhow::{Result, ensure};
use chess_core::tree::{GameTree, NodeId, Step};
use chess_core::{Color, Move, Position};

use super::command_table::CommandTable;
use super::commands::Command;
use super::controller::Controller;
use super::move_entry::Selection;
use super::reply::Reply;
use super::session::Session;
use crate::context::{Context, Interface};
use crate::route::Route;
use crate::testing;

/// A game in which the user has Black.
struct Game(GameTree);

impl Session for Game {
    type Command = Move;
    type Event = ();

    fn commands(&self) -> CommandTable<Move> {
        CommandTable::new([])
    }

    fn execute(&mut self, chosen: Move, _: &mut Context) -> Result<Route> {
        self.0.play(chosen)?;
        Ok(Route::Stay)
    }

    fn step(&mut self, step: Step) {
        self.0.go(step).ok();
    }

    fn take_events(&mut self) -> Vec<()> {
        Vec::new()
    }

    fn describe(&self, (): &(), _: &Context) -> Vec<Reply> {
        Vec::new()
    }

    fn in_view(&self) -> Option<(&GameTree, NodeId)> {
        Some((&self.0, self.0.cursor()))
    }

    fn ensure_may_move(&self) -> Result<()> {
        ensure!(self.waiting_side().is_none(), "it is White's turn");
        Ok(())
    }

    fn waiting_side(&self) -> Option<Color> {
        (self.0.position().turn() == Color::White).then_some(Color::Black)
    }

    fn close(&mut self, _: &mut Context) {}
}

/// What has been said, and the controller, once the user has typed `lines` and White has replied.
fn play(fen: &str, lines: &[&str], reply: &str) -> (String, Controller<Game>) {
    let folder = tempfile::tempdir().unwrap();
    let context = &mut testing::context(Interface::Screen, folder.path());
    let start = fen.parse().unwrap_or_else(|_| Position::start());
    let mut controller = Controller::new(Game(GameTree::new(start)));
    for line in lines {
        if let Some(command) = controller.read_line(line, context) {
            assert!(matches!(command, Command::Board(_)), "{line} was played at once");
            controller.execute(command, context);
        }
    }
    let reply = controller.session.0.position().read_move(reply).unwrap();
    controller.session.0.play(reply).unwrap();
    controller.advance(context);
    (format!("{:?}", controller.take_replies()), controller)
}

/// Black's move, if a premove was played.
fn answer(fen: &str, lines: &[&str], reply: &str) -> Option<String> {
    let Game(tree) = play(fen, lines, reply).1.session;
    let (position, played) = tree.step_to(tree.cursor())?;
    (position.turn() == Color::Black).then(|| position.san(played))
}

const SCANDINAVIAN: &str = "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";

#[test]
fn the_last_premove_is_played_however_it_was_made() {
    assert_eq!(answer("", &["Nf6"], "d4").as_deref(), Some("Nf6"));
    assert_eq!(answer("", &["Nf6", "e7", "e6"], "d4").as_deref(), Some("e6"));
    let fen = "r3k3/8/8/8/8/8/7p/1K6 w q - 0 1";
    assert_eq!(answer(fen, &["O-O-O"], "Kb2").as_deref(), Some("O-O-O"));
    assert_eq!(answer(fen, &["h1", "n"], "Kb2").as_deref(), Some("h1=N"));
}

#[test]
fn a_premove_is_cancelled_by_a_word() {
    assert_eq!(answer("", &["Nf6", "cancel"], "d4"), None);
    assert!(play("", &["Nf6", "cancel"], "d4").0.contains("Your premove g8-f6 is cancelled."));
    assert!(play("", &["cancel"], "d4").0.contains("there is no premove to cancel"));
}

#[test]
fn a_recapture_waits_for_the_capture() {
    assert_eq!(answer(SCANDINAVIAN, &["Qxd5"], "exd5").as_deref(), Some("Qxd5"));
    assert_eq!(answer(SCANDINAVIAN, &["d8", "d5"], "exd5").as_deref(), Some("Qxd5"));
    assert_eq!(answer(SCANDINAVIAN, &["Qxd5"], "Nc3"), None);
    assert!(play(SCANDINAVIAN, &["Qxd5"], "Nc3").0.contains("premove d8-d5 is not possible"));
}

#[test]
fn a_premove_is_dropped_if_it_is_illegal_or_no_capture_after_all() {
    assert_eq!(answer(SCANDINAVIAN, &["Nf6"], "Bb5+"), None);
    assert_eq!(answer(SCANDINAVIAN, &["Bxg4"], "Qg4").as_deref(), Some("Bxg4"));
    assert_eq!(answer(SCANDINAVIAN, &["Bxg4"], "Nc3"), None);
    assert_eq!(answer(SCANDINAVIAN, &["Bg4"], "Nc3").as_deref(), Some("Bg4"));
}

#[test]
fn a_premove_is_not_given_to_a_piece_that_was_not_meant() {
    // Only after Bxf6 would one knight alone reach d7.
    let knights = "1n2k3/8/5n2/6B1/8/8/8/4K3 w - - 0 1";
    assert_eq!(answer(knights, &["Nd7"], "Ke2"), None);
    assert!(play(knights, &["Nd7"], "Ke2").0.contains("ambiguous"));
    assert_eq!(answer(knights, &["Nfd7"], "Ke2").as_deref(), Some("Nfd7"));
    let pawn_and_bishop = "4k3/1p1b4/8/8/3N4/8/P7/4K3 w - - 0 1";
    assert_eq!(answer(pawn_and_bishop, &["bxc6"], "Nc6").as_deref(), Some("bxc6"));
    assert_eq!(answer(pawn_and_bishop, &["Bxc6"], "Nc6").as_deref(), Some("Bxc6"));
}

#[test]
fn a_move_that_can_never_be_legal_is_refused_at_once() {
    assert!(play("", &["Qh4"], "e4").0.contains("Qh4 will not be possible"));
}

#[test]
fn a_piece_that_is_held_stays_held_when_the_opponent_moves() {
    let held = play("", &["g8"], "e4").1.entry.selection();
    assert_eq!(held, Selection::Piece("g8".parse().unwrap()));
    assert_eq!(play(SCANDINAVIAN, &["d5"], "exd5").1.entry.selection(), Selection::None);
}
