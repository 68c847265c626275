//! Trying another move in place of an error.

use chess_core::{Move, Score};
use chess_engine::{Analyser, EngineError, Monitor};

use super::evaluation::Evaluation;
use super::{Effort, Judgement, Mark, Reason, Review, Scale};

/// A move that gives away fewer points of winning chances than this is good enough.
const TOLERANCE: f64 = 4.0;

/// The share of a game's effort that goes into one attempt.
const SHARE: f64 = 0.06;

/// How a second try at a position turned out.
#[derive(Clone, Debug)]
pub enum RetryResult {
    /// It is the engine's choice, or mates.
    Best,
    /// It is about as good.
    Good,
    /// It is the move of the game.
    Played,
    /// It is not good enough.
    Poor {
        /// What it allows, which gives away nothing of the answer.
        allows: Option<String>,
        /// Whether it would have been marked less severely than the move of the game.
        is_improvement: bool,
    },
}

impl Review {
    /// Judges `tried`, a legal move, in place of the move `ply`; `None` if that is not judged yet.
    ///
    /// # Errors
    ///
    /// If the engine is another program, and that fails.
    pub fn retry(
        &self,
        ply: usize,
        tried: Move,
        effort: Effort,
        engine: &mut dyn Analyser,
        monitor: &mut dyn Monitor,
    ) -> Result<Option<RetryResult>, EngineError> {
        let mut game = self.game_before(ply);
        let Some(error) = self.judgement(ply) else { return Ok(None) };
        if game.replay(tried).is_err() {
            return Ok(None);
        }
        if error.best() == Some(tried) || game.position().is_checkmate() {
            return Ok(Some(RetryResult::Best));
        }
        if tried == error.played {
            return Ok(Some(RetryResult::Played));
        }
        let found = Evaluation::search_unless_over(&game, engine, &effort.limits(SHARE), monitor)?;
        let after = -self.scaled(&found, Scale::of(engine));
        // Both scores must be the same engine's, or an equal move could seem to lose.
        let before = error.engine_before;
        let reply = &found.line;
        let second =
            Judgement { played: tried, before, after, engine_after: after, reply, ..error };
        let mark = Mark::between(before, after);
        if matches!(after, Score::Mate(1..)) || second.fall() < TOLERANCE && mark.is_none() {
            return Ok(Some(RetryResult::Good));
        }
        let allows = Reason::allowed_by(&second);
        Ok(Some(RetryResult::Poor { allows, is_improvement: mark < error.mark() }))
    }
}
