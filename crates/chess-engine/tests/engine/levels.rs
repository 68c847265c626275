//! How the levels play.

use std::collections::HashSet;

use chess_core::{Color, GameResult, Move, Position, Role};
use chess_engine::Level;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::support::{START, choose, engine, game, play_out};

const NODES: u64 = 5_000;

/// Someone who has just learnt the moves: mates in one, counts what a move takes and whether the
/// piece moved can be taken back, likes to push pawns, and otherwise plays at random.
fn learner(position: &Position, random: &mut Xoshiro256PlusPlus) -> Move {
    let appeal = |&candidate: &Move| {
        let next = position.after(candidate);
        let taken = position.captured_by(candidate).map_or(0, |piece| piece.role.points());
        let is_exposed = next.attackers(candidate.to(), next.turn(), next.occupied()).any();
        let gain = taken + candidate.promotion().map_or(0, Role::points)
            - if is_exposed { candidate.role().points() } else { 0 };
        let fancy = random.next_u32() % 100 + 10 * u32::from(candidate.role() == Role::Pawn);
        (next.is_checkmate(), !next.is_stalemate(), gain, fancy)
    };
    position.legal_moves().into_iter().max_by_key(appeal).unwrap()
}

/// The wins, draws and losses of `level` against the learner.
fn against_learner(level: Level, games: u64) -> [u64; 3] {
    let mut results = [0; 3];
    for seed in 0..games {
        let (mut engine, side) = (engine(level, seed), Color::ALL[seed as usize % 2]);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let played = play_out(game(START, ""), |game| {
            if game.position().turn() == side {
                choose(&mut engine, game, NODES)
            } else {
                learner(game.position(), &mut random)
            }
        });
        results[match played.ending().unwrap().result() {
            GameResult::Win(winner) => 2 * usize::from(winner != side),
            _ => 1,
        }] += 1;
    }
    results
}

#[test]
fn a_learner_beats_the_first_level_but_not_the_default() {
    let [wins, draws, losses] = against_learner(Level::WEAKEST, 100);
    assert!(losses > 2 * wins, "+{wins} ={draws} -{losses}");
    let [wins, draws, losses] = against_learner(Level::default(), 20);
    assert!(wins >= 16, "+{wins} ={draws} -{losses}");
}

#[test]
fn every_level_varies_its_first_moves() {
    for level in Level::all() {
        for game in [game(START, ""), game(START, "e4")] {
            let first_move = |seed| choose(&mut engine(level, seed), &game, NODES);
            assert!((0..12).map(first_move).collect::<HashSet<_>>().len() >= 3, "level {level}");
        }
    }
}

#[test]
fn a_new_game_is_a_different_game() {
    let (mut engine, start) = (engine(Level::CASUAL, 0), game(START, ""));
    let first_move = |_| {
        engine.new_game();
        choose(&mut engine, &start, NODES)
    };
    assert!((0..12).map(first_move).collect::<HashSet<_>>().len() >= 3);
}

#[test]
fn levels_parse_from_their_numbers() {
    assert_eq!(Level::all().map(Level::number).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6, 7, 8]);
    for level in Level::all() {
        assert_eq!(level.to_string().parse(), Ok(level));
        assert!(level.description().len() <= 40 && level.description().is_ascii());
    }
    for text in ["0", "9", "", "easy"] {
        let error = text.parse::<Level>().unwrap_err();
        assert_eq!(error.to_string(), format!("`{text}` is not a level from 1 to 8"));
    }
}
