//! Whatever a player does, and whenever the program is killed, nothing acknowledged is lost.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use chess_core::pgn::Reader;
use chess_core::tree::{GameTree, NodeId};
use chess_core::{GameResult, Position};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Running;
use crate::support::Scratch;

/// Mate is a move away for either side, so that many games end on the board.
const START: &str = "6k1/r4ppp/8/8/8/8/1R3PPP/6K1 w - - 0 1";

#[derive(Clone, Debug)]
enum Step {
    /// One of the first few legal moves, so that lines are often played again.
    Move(usize),
    MateIfPossible,
    Say(&'static str),
    Note,
    /// The program is killed or quits, and one of its files is resumed.
    Restart {
        is_killed: bool,
        file: usize,
    },
}

fn step() -> impl Strategy<Value = Step> {
    let words = ["undo", "undo", "undo,undo", "redo", "resign", "draw,accept", "rematch", "pause"];
    prop_oneof![
        5 => (0..3_usize).prop_map(Step::Move),
        1 => Just(Step::MateIfPossible),
        6 => prop::sample::select(words.to_vec()).prop_map(Step::Say),
        2 => Just(Step::Note),
        1 => (any::<bool>(), 0..9_usize).prop_map(|(is_killed, file)| Step::Restart { is_killed, file }),
    ]
}

/// Every game on disk, by its file's name.
fn games(scratch: &Scratch) -> BTreeMap<String, GameTree> {
    let names = scratch.names().into_iter().filter(|name| name.starts_with("game"));
    let read = |name: String| {
        let bytes = fs::read(scratch.path(&name)).unwrap();
        let (tree, report) = Reader::new(&bytes[..]).next().unwrap().unwrap().parse();
        assert_eq!(report.fault, None);
        (name, tree)
    };
    names.map(read).collect()
}

/// Each move as the positions before and after it, and each note with its position.
fn contents(tree: &GameTree) -> impl Iterator<Item = String> {
    tree.nodes().flat_map(|node| {
        let position = tree.position_at(node);
        let step = tree.step_to(node).map(|(before, _)| format!("{before} to {position}"));
        let notes = tree.notes(node).comments.iter().map(chess_core::tree::Comment::prose);
        notes.map(move |note| format!("{note} at {position}")).chain(step)
    })
}

fn main_line_and_result(tree: &GameTree) -> String {
    let moves: Vec<_> = tree.line_after(NodeId::ROOT).map(|node| tree.move_to(node)).collect();
    format!("{moves:?} {}", tree.tags.result())
}

fn position_in(said: &str) -> Position {
    said.lines().last().unwrap().parse().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_acknowledged_move_and_note_stays_and_no_result_changes(
        steps in prop::collection::vec(step(), 40),
        clock in prop::sample::select(vec![&[][..], &["--clock", "600"]]),
    ) {
        let scratch = Scratch::new();
        let mut game = Running::start(&scratch, &[&["play", "--fen", START, "--save", "game.pgn"], clock].concat());
        let mut position = position_in(&game.say(""));
        let mut acknowledged = BTreeSet::new();
        let mut finished = BTreeMap::new();
        for (number, step) in steps.into_iter().enumerate() {
            let legal = position.legal_moves();
            let line = match step {
                Step::Move(index) => legal.get(index).map(|&chosen| position.san(chosen)),
                Step::MateIfPossible => legal.iter().map(|&chosen| position.san(chosen)).find(|san| san.ends_with('#')),
                Step::Say(words) => Some(words.to_owned()),
                Step::Note => Some(format!("note n{number}")),
                Step::Restart { is_killed, file } => {
                    let names: Vec<String> = games(&scratch).into_keys().collect();
                    if !names.is_empty() {
                        if is_killed {
                            game.0.kill().unwrap();
                        }
                        game.0.wait().unwrap();
                        game = Running::start(&scratch, &["play", "--resume", &names[file % names.len()]]);
                    }
                    None
                }
            };
            let said = game.say(line.as_deref().unwrap_or_default());
            let before = std::mem::replace(&mut position, position_in(&said));
            if said.contains("Noted on") {
                acknowledged.insert(format!("n{number} at {position}"));
            } else if matches!(step, Step::Move(_) | Step::MateIfPossible) && before != position {
                acknowledged.insert(format!("{before} to {position}"));
            }

            let games = games(&scratch);
            let saved: BTreeSet<String> = games.values().flat_map(contents).collect();
            prop_assert_eq!(acknowledged.difference(&saved).next(), None);
            for (name, tree) in games.iter().filter(|(_, tree)| tree.tags.result() != GameResult::Unfinished) {
                finished.entry(name.clone()).or_insert_with(|| main_line_and_result(tree));
            }
            for (name, expected) in &finished {
                prop_assert_eq!(&main_line_and_result(&games[name]), expected);
            }
        }
        game.0.wait().unwrap();
    }
}
