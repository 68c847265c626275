//! Asking an engine about one position.

use chess_core::{Ending, Game, Move, MoveKind, Score};
use chess_engine::{Analyser, EngineError, Limits, Monitor};

use super::Review;

/// No position can repeat across more plies than this: the game would have been drawn.
const LONGEST_HISTORY: usize = 150;

/// How the side to move stands, on the engine's own scale, and the best play from there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Evaluation {
    /// A side that is mated already counts as mated in one.
    pub(super) score: Score,
    /// Empty if the game is over.
    pub(super) line: Vec<Move>,
}

impl Evaluation {
    pub(super) fn search(
        game: &Game,
        engine: &mut dyn Analyser,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Self, EngineError> {
        Ok(match engine.analyse(game, limits, monitor)? {
            Some(found) => Self { score: found.score(), line: found.best().moves().to_vec() },
            None => Self::of_end(game).unwrap_or(Self::DRAWN),
        })
    }

    /// The evaluation of a position where play stops, if the rules decide it.
    pub(super) fn of_end(game: &Game) -> Option<Self> {
        match game.ending() {
            Some(Ending::Checkmate { .. }) => {
                Some(Self { score: Score::Mate(-1), line: Vec::new() })
            }
            Some(_) => Some(Self::DRAWN),
            None => game.available_claim().map(|_| Self::DRAWN),
        }
    }

    const DRAWN: Self = Self { score: Score::Centipawns(0), line: Vec::new() };
}

impl Review {
    /// The game before the move `ply`, with as much of its past as can bear on repetitions.
    pub fn game_before(&self, ply: usize) -> Game {
        let reversible = (self.position(ply).halfmove_clock() as usize).min(LONGEST_HISTORY);
        let past = self.game.moves()[..ply].iter().rev().take(reversible);
        let first = ply - past.take_while(|played| played.kind() != MoveKind::Pass).count();
        let mut game = Game::new(self.position(first).clone());
        for &played in &self.game.moves()[first..ply] {
            game.replay(played).expect("the move was played in this position");
        }
        game
    }
}
