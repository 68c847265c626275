//! How the levels play.

use std::collections::HashSet;

use chess_core::{Color, Game, GameResult, Move, Position, Role};
use chess_engine::{Level, Limits, Unwatched};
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
        let mut engine = engine(level, seed);
        let side = Color::ALL[seed as usize % 2];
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
    let [wins, draws, losses] = against_learner(Level::WEAKEST, 40);
    assert!(losses > 2 * wins, "+{wins} ={draws} -{losses}");
    let [wins, draws, losses] = against_learner(Level::default(), 20);
    assert!(wins >= 16, "+{wins} ={draws} -{losses}");
}

/// The moves that `level` plays in `game` with the seeds from 0 to `seeds`.
fn choices(level: Level, game: &Game, seeds: u64) -> Vec<String> {
    let chosen = |seed| choose(&mut engine(level, seed), game, 4 * NODES);
    (0..seeds).map(|seed| game.position().san(chosen(seed))).collect()
}

#[test]
fn every_level_varies_its_first_moves_and_full_strength_keeps_to_sound_ones() {
    let sound = [("", "e4 d4 c4 Nf3 g3 e3 Nc3"), ("e4", "e5 c5 e6 c6 d5 d6 Nc6 Nf6")];
    for level in Level::all() {
        for (moves, sound) in sound {
            let chosen: HashSet<_> = choices(level, &game(START, moves), 12).into_iter().collect();
            assert!(chosen.len() >= 3, "level {level}: {chosen:?}");
            let is_sound = |chosen: &String| sound.split(' ').any(|text| text == chosen);
            assert!(level != Level::FULL || chosen.iter().all(is_sound), "{chosen:?}");
        }
    }
}

#[test]
fn the_default_level_does_not_throw_a_knight_at_a_guarded_pawn() {
    let choices = choices(Level::CASUAL, &game(START, "e4 Nf6 Nc3"), 100);
    assert!(!choices.contains(&"Nxe4".to_owned()));
}

#[test]
fn stronger_levels_more_often_see_that_a_capture_is_a_trap() {
    // Taking back looks natural, but Qxd4 loses the queen to the discovery Bb5+.
    let trap = game(START, "e4 e6 d4 d5 e5 c5 c3 Nc6 Nf3 Qb6 Bd3 cxd4 cxd4 Nxd4 Nxd4");
    let times_caught = |level| {
        let choices = choices(Level::new(level).unwrap(), &trap, 40);
        choices.iter().filter(|chosen| *chosen == "Qxd4").count()
    };
    let [casual, steady, fierce] = [3, 5, 7].map(times_caught);
    assert!(casual >= 20 && casual > steady && steady > 2 * fierce, "{casual} {steady} {fierce}");
}

#[test]
fn even_the_first_level_finishes_a_won_ending() {
    let endings = [
        "8/8/8/4k3/8/8/8/3QK3 w - - 0 1",
        "8/8/8/4k3/8/8/8/R3K3 w - - 0 1",
        "8/5pp1/4k3/8/8/8/PP6/R3K2R w - - 0 1",
    ];
    for (fen, seed) in endings.into_iter().zip(0..) {
        let mut players = [engine(Level::WEAKEST, seed), engine(Level::FULL, seed)];
        let played = play_out(game(fen, ""), |game| {
            let turn = game.position().turn();
            choose(&mut players[turn.index()], game, turn.pick(u64::MAX, NODES))
        });
        assert!(played.position().is_checkmate() && played.moves().len() < 70, "{fen}");
    }
}

#[test]
fn a_level_keeps_to_the_moves_it_is_given() {
    let start = game(START, "");
    let allowed = ["a3", "h4"].map(|text| start.position().read_move(text).unwrap());
    for (level, seed) in Level::all().zip(0..) {
        let limits = Limits::nodes(NODES).among(allowed);
        let chosen = engine(level, seed).choose_move(&start, &limits, &mut Unwatched);
        assert!(allowed.contains(&chosen.unwrap()), "level {level}");
    }
}

#[test]
fn a_new_game_is_a_different_game() {
    let mut engine = engine(Level::CASUAL, 0);
    let start = game(START, "");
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
