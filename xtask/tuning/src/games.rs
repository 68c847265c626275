//! The engine's games against itself, which supply the positions to fit to.

use anyhow::Result;
use chess_core::{Game, Move, Position};
use chess_engine::{Engine, Limits, Score, Unwatched};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// A lead in centipawns that ends most games. The rest go on, to show what a rout looks like.
const DECISIVE: i32 = 600;
/// A game also ends after this many plies without progress.
const STALLED: u32 = 20;
/// The share of moves that are random. They bring in the odd positions that fill a search.
const RANDOM_MOVES: f64 = 0.03;

/// The quiet positions of the game with this seed, at so many `nodes` a move, and variants of them.
pub(crate) fn play(seed: u64, nodes: u64) -> Result<Vec<Position>> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (mut game, mut engine) = (Game::new(start(&mut random)?), Engine::with_hash(seed, 1));
    let random_plies = random.random_range(2..8);
    let goes_on = random.random_ratio(1, 5);
    let mut positions = Vec::new();
    while game.ending().is_none() && game.position().halfmove_clock() < STALLED {
        let position = game.position();
        let found = engine.analyse(&game, &Limits::nodes(nodes), &mut Unwatched);
        let found = found.expect("the game is not over");
        let lead = match found.score() {
            Score::Centipawns(lead) if lead < DECISIVE || goes_on => lead,
            _ => break,
        };
        let is_opening = game.moves().len() < random_plies;
        if !is_opening && is_quiet(position, found.best_move()) {
            positions.push(position.clone());
            if random.random_ratio(1, 2) {
                positions.extend(with_pieces_missing(position, &mut random));
            }
        }
        // The side that is behind makes no experiments, so that games last.
        let is_random = is_opening || (lead >= 0 && random.random_bool(RANDOM_MOVES));
        game.play(if is_random { random_move(position, &mut random) } else { found.best_move() })?;
    }
    Ok(positions)
}

/// A third of the games start with both sides short of the same pieces, since endings are
/// otherwise rare.
fn start(random: &mut Xoshiro256PlusPlus) -> Result<Position> {
    if random.random_ratio(2, 3) {
        return Ok(Position::start());
    }
    let mut keep = |letter| if letter == 'k' || random.random_bool(0.4) { letter } else { '1' };
    let black: String = "rnbqkbnr".chars().map(&mut keep).collect();
    let white = black.to_uppercase();
    Ok(format!("{black}/pppppppp/8/8/8/8/PPPPPPPP/{white} w - - 0 1").parse()?)
}

/// Sound games are seldom far from level, and an evaluation fitted to them alone may think less of
/// a queen's lead than of a rook's. `None` if the result is a check.
fn with_pieces_missing(position: &Position, random: &mut Xoshiro256PlusPlus) -> Option<Position> {
    let fen = position.to_string();
    let risks = [random.random_range(0.0..0.5), random.random_range(0.0..0.5)];
    let mut keep = |letter: char| {
        let is_lost = "nbrqNBRQ".contains(letter)
            && random.random_bool(risks[usize::from(letter.is_lowercase())]);
        if is_lost { '1' } else { letter }
    };
    let (whole, _) = fen.split_once(' ')?;
    let board: String = whole.chars().map(&mut keep).collect();
    let variant: Position =
        format!("{board} {} - - 0 1", position.turn().pick('w', 'b')).parse().ok()?;
    (board != whole && !variant.is_check()).then_some(variant)
}

/// The evaluation is only trusted where no check or capture is pending.
fn is_quiet(position: &Position, best: Move) -> bool {
    !position.is_check() && position.captured_by(best).is_none() && best.promotion().is_none()
}

fn random_move(position: &Position, random: &mut Xoshiro256PlusPlus) -> Move {
    *position.legal_moves().choose(random).expect("the game is not over")
}
