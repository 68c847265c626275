//! Setting up games and playing them out.

use chess_core::{Game, Move, Position};
use chess_engine::{Analysis, Engine, Level, Limits, Unwatched};
use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;

pub(crate) const OUR_ENGINE: &str = env!("CARGO_BIN_EXE_chess-engine");
pub(crate) const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// The game that starts at `fen` and goes on with `moves`.
pub(crate) fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(fen.parse().unwrap());
    for text in moves.split_whitespace() {
        game.play(game.position().read_move(text).unwrap()).unwrap();
    }
    game
}

pub(crate) fn engine(level: Level, seed: u64) -> Engine {
    let mut engine = Engine::with_hash(seed, 1);
    engine.set_level(level);
    engine
}

/// What a new engine at full strength finds within `nodes`.
pub(crate) fn search(game: &Game, nodes: u64) -> Analysis {
    engine(Level::FULL, 0).analyse(game, &Limits::nodes(nodes), &mut Unwatched).unwrap()
}

/// The move that `engine` plays within `nodes`.
pub(crate) fn choose(engine: &mut Engine, game: &Game, nodes: u64) -> Move {
    engine.choose_move(game, &Limits::nodes(nodes), &mut Unwatched).unwrap()
}

/// Plays until the game ends, claiming any draw.
pub(crate) fn play_out(mut game: Game, mut player: impl FnMut(&Game) -> Move) -> Game {
    while game.ending_or_claim().is_none() {
        game.play(player(&game)).unwrap();
    }
    game
}

pub(crate) fn random_move(position: &Position, random: &mut Xoshiro256PlusPlus) -> Move {
    let moves = position.legal_moves();
    moves[random.next_u32() as usize % moves.len()]
}
