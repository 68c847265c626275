//! Analysis: several lines, and no randomness.

use std::collections::HashSet;

use chess_core::Game;
use chess_engine::{Analysis, Level, Limits, Line, Score, Unwatched};

use crate::support::{START, engine, game};

fn analyse(game: &Game, limits: &Limits) -> Analysis {
    engine(Level::FULL, 0).analyse(game, limits, &mut Unwatched).unwrap()
}

fn first_moves(game: &Game, analysis: &Analysis) -> Vec<String> {
    analysis.lines().iter().map(|line| game.position().san(line.first_move())).collect()
}

#[test]
fn neither_the_seed_nor_the_level_matters() {
    let start = game(START, "");
    let limits = Limits::nodes(3_000).with_lines(2);
    let expected = analyse(&start, &limits);
    for (level, seed) in Level::all().zip(1..) {
        let mut engine = engine(level, seed);
        assert_eq!(engine.analyse(&start, &limits, &mut Unwatched).unwrap(), expected);
    }
}

#[test]
fn lines_come_in_order_of_what_they_win() {
    // The knight can take a queen, a rook or a bishop, none of them defended.
    let game = game("7k/6pp/2q5/5r2/3N4/1b6/6PP/Q5K1 w - - 0 30", "");
    let captures = ["Nxb3", "Nxf5", "Nxc6"].map(|text| game.position().read_move(text).unwrap());
    let found = analyse(&game, &Limits::depth(1).among(captures).with_lines(9));
    assert_eq!(first_moves(&game, &found), ["Nxc6", "Nxf5", "Nxb3"]);
}

#[test]
fn a_second_mate_is_found_and_a_third_line_is_not_one() {
    let game = game("6k1/5ppp/8/8/8/8/8/RR2K3 w - - 0 1", "");
    let found = analyse(&game, &Limits::depth(2).with_lines(3));
    let is_mate_in_one = |line: &Line| line.score == Score::Mate(1);
    assert_eq!(found.lines().iter().map(is_mate_in_one).collect::<Vec<_>>(), [true, true, false]);
}

#[test]
fn wherever_it_is_stopped_the_lines_are_legal_distinct_and_sorted() {
    let game = game(START, "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6");
    for nodes in (0..24).map(|step| step * step * step) {
        let found = analyse(&game, &Limits::nodes(nodes).with_lines(5));
        assert!(found.depth < 2 || found.lines().len() == 5);
        assert_eq!(HashSet::<_>::from_iter(first_moves(&game, &found)).len(), found.lines().len());
        assert!(found.lines().is_sorted_by_key(|line| match line.score {
            Score::Centipawns(lead) => -lead,
            Score::Mate(_) => panic!("nobody mates here"),
        }));
        for line in found.lines() {
            let mut played = game.clone();
            line.moves().iter().for_each(|&expected| played.play(expected).unwrap());
        }
    }
}

#[test]
fn threads_share_the_nodes_and_agree_on_a_mate() {
    let mut engine = engine(Level::FULL, 0);
    engine.set_threads(3);
    let smothered = game("r6k/6pp/8/6N1/2Q5/q7/1r4PP/7K w - - 0 1", "");
    for mebibytes in [1, 2] {
        engine.set_hash(mebibytes);
        let limits = Limits::nodes(120_000).with_lines(2);
        let found = engine.analyse(&smothered, &limits, &mut Unwatched).unwrap();
        assert_eq!((found.score(), found.lines().len()), (Score::Mate(4), 2));
        assert!((40_000..=120_000).contains(&found.nodes), "{}", found.nodes);
    }
}
