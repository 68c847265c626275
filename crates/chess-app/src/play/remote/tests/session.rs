//! Games that are played through their session alone, as a script's are.

use std::thread;
use std::time::{Duration, Instant};

use chess_core::tree::{NodeId, Step};
use stand_in::{Fault, Opponent, StandIn, Terms};
use tempfile::TempDir;

use super::client;
use crate::board::session::Session;
use crate::context::{Audience, Context, Interface};
use crate::play::PlaySession;
use crate::play::command::Command;
use crate::testing;

const SCRIPT: Interface = Interface::Lines(Audience::Script);

/// A session that has joined a game on the stand-in, with White.
struct Table {
    session: PlaySession,
    context: Context,
    opponent: Opponent,
    site: StandIn,
    _data_folder: TempDir,
}

impl Table {
    fn after(moves: &str, interface: Interface) -> Self {
        let site = StandIn::start();
        let opponent = site.start_game(Terms::default());
        opponent.play_both(moves);
        let data_folder = tempfile::tempdir().unwrap();
        let context = testing::context(interface, data_folder.path());
        let client = client(&site, &testing::network(&site));
        let session = PlaySession::online(&client, opponent.id().parse().unwrap(), &context);
        let mut table = Self { session, context, opponent, site, _data_folder: data_folder };
        table.settle();
        table
    }

    fn advance_until(&mut self, is_done: impl Fn(&PlaySession) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(30);
        while !is_done(&self.session) {
            assert!(Instant::now() < deadline, "waited in vain");
            thread::sleep(Duration::from_millis(5));
            self.session.advance(&mut self.context);
        }
    }

    /// Waits as a script's next line does.
    fn settle(&mut self) {
        self.advance_until(|session| !session.is_busy());
    }

    fn execute(&mut self, command: Command) {
        self.session.execute(command, &mut self.context).unwrap();
        self.settle();
    }

    /// Tries the move `text`, which may be refused.
    fn play(&mut self, text: &str) {
        let (tree, node) = self.session.in_view().unwrap();
        let chosen = tree.position_at(node).read_move(text).unwrap();
        self.session.execute(Command::Play(chosen), &mut self.context).ok();
        self.settle();
    }

    fn exit_status(mut self) -> u8 {
        self.session.close(&mut self.context);
        self.context.app.exit_status
    }
}

#[test]
fn a_script_that_waits_goes_on_once_its_offer_is_answered() {
    let mut table = Table::after("e4 e5", SCRIPT);
    table.execute(Command::Undo);
    table.session.execute(Command::Wait, &mut table.context).unwrap();
    table.session.advance(&mut table.context);
    assert!(table.session.is_busy());
    table.opponent.takeback(true);
    table.settle();
    assert_eq!(table.session.in_view().unwrap().1, NodeId::ROOT);
}

#[test]
fn a_script_whose_move_is_taken_back_can_send_only_that_again() {
    for (next, is_stopped) in [("d4", false), ("c4", true)] {
        let mut table = Table::after("", SCRIPT);
        table.site.fail("/move/", Fault::Status(502));
        table.play("d4");
        table.play(next);
        assert_eq!(table.session.is_finished(), is_stopped);
        assert_eq!(table.opponent.moves().is_empty(), is_stopped);
        assert_eq!(table.exit_status() == 2, is_stopped);
    }
}

#[test]
fn a_scripts_move_waits_for_its_takeback_and_is_not_sent_if_that_is_declined() {
    for (is_granted, moves, exit_status) in [(true, "d4", 0), (false, "e4 e5", 2)] {
        let mut table = Table::after("e4 e5", SCRIPT);
        table.execute(Command::Undo);
        assert!(table.session.is_turn_to_come());
        table.opponent.takeback(is_granted);
        table.advance_until(|session| !session.is_turn_to_come());
        table.play("d4");
        assert_eq!(table.opponent.moves().join(" "), moves);
        assert_eq!(table.exit_status(), exit_status);
    }
}

#[test]
fn no_key_has_two_meanings() {
    let mut table = Table::after("e4 e5", Interface::Screen);
    let check = |session: &mut PlaySession| {
        for step in [Step::Start, Step::End] {
            session.step(step);
            assert_eq!(session.keys().keymap().clashes(), [""; 0]);
        }
    };
    check(&mut table.session);
    table.opponent.resign();
    table.advance_until(|session| !session.is_busy() && !session.forbids_help());
    check(&mut table.session);
}
