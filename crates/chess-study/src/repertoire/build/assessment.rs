//! Asking an engine whether a player's habits are sound.

use chess_core::{Game, Move, Position, Score};
use chess_engine::{Analyser, EngineError, Limits, Monitor};

use crate::openings;
use crate::review::{Mark, Scale};

/// How much of an error's refutation is kept.
const REFUTATION_PLIES: usize = 3;

/// A position in which the player is to move, with the moves of theirs that need judging.
#[derive(Clone, Debug)]
pub struct Question {
    pub(super) position: Position,
    pub(super) moves: Vec<Move>,
}

/// An engine's answer to a [`Question`].
#[derive(Clone, Debug)]
pub struct Assessment {
    pub(super) position: Position,
    pub(super) best: Move,
    /// For the player, as is every score here.
    pub(super) score: Score,
    pub(super) errors: Vec<UnsoundMove>,
}

/// A move of the player's that is not good enough.
#[derive(Clone, Debug)]
pub(super) struct UnsoundMove {
    pub(super) played: Move,
    pub(super) mark: Mark,
    pub(super) score: Score,
    pub(super) refutation: Vec<Move>,
}

impl Question {
    /// The most searches that an answer takes.
    pub fn searches(&self) -> usize {
        1 + self.moves.len()
    }

    /// Has `engine` search for the best move, and then after each of the player's. Every search has
    /// these `limits` and a new `monitor`.
    ///
    /// # Errors
    ///
    /// If the engine is another program, and that fails.
    pub fn ask<M: Monitor>(
        &self,
        engine: &mut dyn Analyser,
        limits: &Limits,
        monitor: impl Fn() -> M,
    ) -> Result<Option<Assessment>, EngineError> {
        engine.new_game()?;
        let scale = Scale::of(engine);
        let game = Game::new(self.position.clone());
        let Some(analysis) = engine.analyse(&game, limits, &mut monitor())? else {
            return Ok(None);
        };
        let best = analysis.best_move();
        let best_score = scale.apply(analysis.score());
        let mut errors = Vec::new();
        for &played in self.moves.iter().filter(|&&played| played != best) {
            let after = Game::new(self.position.after(played));
            let Some(answer) = engine.analyse(&after, limits, &mut monitor())? else { continue };
            let score = scale.apply(-answer.score());
            let Some(mark) = Mark::between(best_score, score) else { continue };
            // A named gambit costs a little, and is a matter of taste.
            if mark == Mark::Inaccuracy && openings::at(after.position()).is_some() {
                continue;
            }
            let refutation = answer.best().moves().iter().take(REFUTATION_PLIES).copied().collect();
            errors.push(UnsoundMove { played, mark, score, refutation });
        }
        Ok(Some(Assessment { position: self.position.clone(), best, score: best_score, errors }))
    }
}

impl Assessment {
    /// What is wrong with `played`, if anything is.
    pub(super) fn error(&self, played: Move) -> Option<&UnsoundMove> {
        self.errors.iter().find(|error| error.played == played)
    }
}
