//! Weighing one move, outside any game.

use chess_core::{Game, Move, Position};
use chess_engine::{Analyser, EngineError, Limits, Monitor};

use super::evaluation::Evaluation;
use super::{Mark, Scale};

/// How many plies of a refutation a quick search can be trusted for.
const REFUTATION_PLIES: usize = 3;

/// What is wrong with a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// How bad it is.
    pub mark: Mark,
    /// The start of the best play after it.
    pub refutation: Vec<Move>,
}

impl Fault {
    /// The fault of `played`, a legal move in `position`; `None` if it is sound.
    ///
    /// # Errors
    ///
    /// If the engine is another program, and that fails.
    pub fn find(
        position: &Position,
        played: Move,
        limits: &Limits,
        engine: &mut dyn Analyser,
        monitor: &mut dyn Monitor,
    ) -> Result<Option<Self>, EngineError> {
        let best = Evaluation::search(&Game::new(position.clone()), engine, limits, monitor)?;
        let next = position.after(played);
        if best.line.first() == Some(&played) || next.is_checkmate() {
            return Ok(None);
        }
        let mut reply = Evaluation::search(&Game::new(next), engine, limits, monitor)?;
        reply.line.truncate(REFUTATION_PLIES);
        let scale = Scale::of(engine);
        let mark = Mark::between(scale.apply(best.score), -scale.apply(reply.score));
        Ok(mark.map(|mark| Self { mark, refutation: reply.line }))
    }
}
