//! The engines that review games, for the screen and the command alike.

use std::time::Duration;

use chess_core::Color;
use chess_engine::{Analyser, EngineError};
use chess_study::puzzles::{Origin, OwnMistake, finder};
use chess_study::review::{Effort, Findings, Mark, Review};

use crate::engine::{EngineChoice, Stopwatch, effort};

/// How many engines share one game. A review's time is promised for this many cores.
pub const ENGINES_A_GAME: usize = 2;

/// Running engines, and the effort that they give a game.
#[expect(missing_debug_implementations, reason = "an `Analyser` has nothing to show")]
pub struct Reviewer {
    pub(super) engines: Vec<Box<dyn Analyser + Send>>,
    pub(super) effort: Effort,
}

impl Reviewer {
    /// Starts `count` engines, which give a game about `time`.
    ///
    /// # Errors
    ///
    /// If they are another program, and that does not start.
    pub fn start(engine: &EngineChoice, count: usize, time: Duration) -> Result<Self, EngineError> {
        let engines = (0..count).map(|_| engine.start()).collect::<Result<_, _>>()?;
        Ok(Self { engines, effort: effort(engine, time) })
    }

    /// Fills `review`, unless it `should_stop` first, and says whether it got to the end.
    ///
    /// # Errors
    ///
    /// If the engines are another program, and that fails.
    pub fn analyse(
        &mut self,
        review: &mut Review,
        should_stop: &(dyn Fn() -> bool + Sync),
        hear: impl FnMut(&Findings),
    ) -> Result<bool, EngineError> {
        review.analyse(self.effort, &mut self.engines, || Stopwatch::start(should_stop), hear)
    }

    /// The mistakes and blunders of `side` as puzzles. The caller names their game.
    ///
    /// # Errors
    ///
    /// If the engines are another program, and that fails.
    pub fn puzzles(
        &mut self,
        review: &Review,
        side: Color,
        should_stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<OwnMistake>, EngineError> {
        let engine = &mut *self.engines[0];
        let mut puzzles = Vec::new();
        engine.new_game()?;
        for error in review.errors(Some(side)).filter(|error| error.mark() >= Some(Mark::Mistake)) {
            let Some(best) = error.best() else { continue };
            let game = review.game_before(error.ply);
            let mut monitor = Stopwatch::start(should_stop);
            let found = finder::from_own_mistake(engine, &game, error.played, best, &mut monitor)?;
            puzzles.extend(found.map(|mistake| OwnMistake {
                reason: error.explanation(),
                origin: Some(Origin::of(&error)),
                ..mistake
            }));
        }
        Ok(puzzles)
    }
}
