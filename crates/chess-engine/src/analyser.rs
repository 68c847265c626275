//! What any engine can be asked, ours or another program.

use chess_core::{Game, Move};

use crate::{Analysis, Engine, EngineError, Limits, Monitor};

/// An engine that analyses and plays. [`Engine`] is one, and never fails.
pub trait Analyser {
    /// What it calls itself.
    fn name(&self) -> &str;

    /// Forgets earlier searches, so that they do not affect the next.
    ///
    /// # Errors
    ///
    /// If the engine is another program, and that fails.
    fn new_game(&mut self) -> Result<(), EngineError>;

    /// The best lines for the side to move, or `None` if it is mated or stalemated.
    ///
    /// # Errors
    ///
    /// If the engine is another program, and that fails.
    fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Option<Analysis>, EngineError>;

    /// The legal move it would play as an opponent, or `None` after mate or stalemate.
    ///
    /// # Errors
    ///
    /// If the engine is another program, and that fails.
    fn choose_move(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Option<Move>, EngineError> {
        Ok(self.analyse(game, limits, monitor)?.map(|analysis| analysis.best_move()))
    }
}

impl Analyser for Engine {
    fn name(&self) -> &str {
        Self::NAME
    }

    fn new_game(&mut self) -> Result<(), EngineError> {
        Engine::new_game(self);
        Ok(())
    }

    fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Option<Analysis>, EngineError> {
        Ok(Engine::analyse(self, game, limits, monitor))
    }

    fn choose_move(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Option<Move>, EngineError> {
        Ok(Engine::choose_move(self, game, limits, monitor))
    }
}
