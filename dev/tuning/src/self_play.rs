//! Games of the engine against itself.

use chess_core::engine::{Engine, Limits, Score, Unwatched};
use chess_core::{Game, GameResult, Position};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::sample::Sample;

/// A lead in centipawns that ends the game as a win.
const DECISIVE: i32 = 1_000;
/// A game is drawn after this many plies without progress, if the score is within [`LEVEL`].
const STALLED: u32 = 24;
const LEVEL: i32 = 20;

/// The quiet positions of the game with this seed.
pub(crate) fn play(seed: u64, nodes: u64) -> Vec<Sample> {
    let (mut game, mut engine) = (random_opening(seed), Engine::with_hash(seed, 1));
    let mut scored = Vec::new();
    let result = loop {
        if let Some(ending) = game.claim_draw().or(game.ending()) {
            break match ending.result() {
                GameResult::Win(winner) => winner.pick(1.0, 0.0),
                GameResult::Draw | GameResult::Unfinished => 0.5,
            };
        }
        let found = engine.search(&game, &Limits::nodes(nodes), &mut Unwatched);
        let (position, found) = (game.position(), found.expect("the game is not over"));
        let score = match found.score.for_white(position.turn()) {
            Score::Centipawns(lead) => lead,
            Score::Mate(moves) => DECISIVE * moves.signum(),
        };
        if score.abs() >= DECISIVE {
            break f32::from(score > 0);
        } else if position.halfmove_clock() >= STALLED && score.abs() <= LEVEL {
            break 0.5;
        }
        // The evaluation is only ever asked about positions with no capture pending.
        let best = found.best_move();
        if !position.is_check()
            && position.captured_by(best).is_none()
            && best.promotion().is_none()
        {
            scored.push((position.clone(), score));
        }
        game.play(best).expect("the engine's moves are legal");
    };
    scored.into_iter().map(|(position, score)| Sample { position, score, result }).collect()
}

/// Four to eleven random plies, which also bring in the lopsided positions that a search meets.
fn random_opening(seed: u64) -> Game {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut game = Game::new(Position::start());
    for _ in 0..4 + random.next_u32() % 8 {
        let moves = game.position().legal_moves();
        if let Some(&chosen) = moves.get(random.next_u32() as usize % moves.len().max(1)) {
            game.play(chosen).expect("the move is legal");
        }
    }
    game
}
