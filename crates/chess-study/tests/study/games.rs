//! The games and positions that the tests share.

use chess_core::pgn::{GameText, Reader};
use chess_core::tree::GameTree;
use chess_core::{Game, Position};
use chess_engine::{Engine, Unwatched};
use chess_study::review::{Effort, Review};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

/// The one game of `text`.
pub(crate) fn game(text: &str) -> GameText {
    let mut games = Reader::new(text.as_bytes());
    let game = games.next().unwrap().unwrap();
    assert!(games.next().is_none(), "{text}");
    game
}

/// The game of these `moves` from `start`.
pub(crate) fn played(start: Position, moves: &str) -> Game {
    let mut game = Game::new(start);
    for text in moves.split_whitespace() {
        game.play(game.position().read_move(text).unwrap()).unwrap();
    }
    game
}

/// The position after these `moves` from the usual start.
pub(crate) fn after(moves: &str) -> Position {
    played(Position::start(), moves).position().clone()
}

/// A quick review of `tree`, run to its end.
pub(crate) fn review_of(tree: &GameTree) -> Review {
    let effort = Effort::Nodes(200_000);
    let mut review = Review::of(tree, effort);
    let engine = Box::new(Engine::with_hash(0, 1));
    assert_eq!(review.analyse(effort, &mut [engine], || Unwatched, |_| {}), Ok(true));
    review
}

/// Random games with every position of each. They start with few moves, so that they transpose
/// and repeat, and later prefer captures, so that they reach endings.
pub(crate) fn random_games(count: usize) -> Vec<(GameText, Vec<Position>)> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(16);
    let play = |number: usize| {
        let mut tree = GameTree::new(Position::start());
        tree.tags.set("Result", ["1-0", "0-1", "1/2-1/2", "*"][number % 4]);
        tree.tags.set("WhiteElo", (1000 + number).to_string());
        let mut positions = vec![Position::start()];
        for ply in 0..number % 200 {
            let position = tree.position();
            let all = position.legal_moves();
            let mut preferred = all.clone();
            preferred.retain(|&chosen| match ply {
                ..6 => matches!(chosen.to().file(), 4 | 6) || chosen.to().to_string() == "f3",
                _ => ply % 3 == 0 && position.captured_by(chosen).is_some(),
            });
            let choice = preferred.choose(&mut random).or_else(|| all.choose(&mut random));
            let Some(&chosen) = choice else { break };
            tree.play(chosen).unwrap();
            positions.push(tree.position().clone());
        }
        (game(&tree.to_string()), positions)
    };
    (0..count).map(play).collect()
}
