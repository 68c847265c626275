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
fn the_numbered_levels_have_ratings() {
    let ratings: Vec<_> = Level::all().filter_map(Level::rating).collect();
    assert_eq!(ratings, [400, 700, 1000, 1300, 1600, 1900, 2300]);
    for (level, number) in Level::all().zip(1..) {
        assert_eq!((level.number(), Level::new(number)), (Some(number), Some(level)));
        assert_eq!(level.to_string(), number.to_string());
        assert!(level.description().len() <= 40 && level.description().is_ascii());
    }
    assert_eq!(Level::FULL.label(), "level 8, full strength");
}

#[test]
fn a_rating_lies_between_numbered_levels() {
    let level = Level::rated(1500).unwrap();
    assert_eq!((level.weaker(), level.stronger()), (Level::new(4), Level::new(5)));
    assert_eq!((level.number(), level.name()), (None, "Steady"));
    assert_eq!(Level::rated(2400).unwrap().stronger(), Some(Level::FULL));
    assert_eq!((Level::WEAKEST.weaker(), Level::FULL.stronger()), (None, None));
}

#[test]
fn every_level_is_read_back_from_its_text() {
    for level in (400..=2400).map(|rating| Level::rated(rating).unwrap()).chain([Level::FULL]) {
        assert_eq!(level.to_string().parse(), Ok(level));
    }
    for text in ["0", "9", "399", "2401", "65535", "", "easy"] {
        let error = text.parse::<Level>().unwrap_err().to_string();
        assert_eq!(
            error,
            format!("`{text}` is not a level from 1 to 8 or a rating from 400 to 2400")
        );
    }
}
