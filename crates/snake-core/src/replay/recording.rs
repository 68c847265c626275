//! Noting a game's turns as it is played.

use super::error::ReplayError;
use super::record::Replay;
use super::result::GameResult;
use super::turns::Turns;
use crate::game::MAX_SNAKES;
use crate::{Action, Game, Ruleset};

/// A game that notes its turns as it is played.
#[derive(Clone, Debug)]
pub struct Recording {
    game: Game,
    turns: [Turns; MAX_SNAKES],
}

impl Recording {
    /// Starts a [new game](Game::new).
    pub fn new(ruleset: impl Into<Ruleset>, seed: u64) -> Self {
        Self { game: Game::new(ruleset, seed), turns: Default::default() }
    }

    /// Carries on from where the player of `replay` stopped.
    ///
    /// # Errors
    ///
    /// As [`Replay::verify`].
    pub fn resume(replay: &Replay) -> Result<Self, ReplayError> {
        let game = replay.played()?;
        Ok(Self { turns: replay.turns.each_ref().map(|turns| turns.until(game.ticks())), game })
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Plays [one tick](Game::step).
    pub fn step(&mut self, action: impl Into<Action>) {
        self.step_all([action.into(), Action::Straight]);
    }

    /// Plays [one tick](Game::step_all), with an action for each snake.
    pub fn step_all(&mut self, actions: [Action; MAX_SNAKES]) {
        let actions = self.game.effective(actions);
        self.game.step_all(actions);
        for (turns, action) in self.turns.iter_mut().zip(actions) {
            turns.push(self.game.ticks(), action);
        }
    }

    /// The game so far, as quit if it is not over. One too long for a replay has none.
    pub fn replay(&self) -> Option<Replay> {
        let Self { game, turns } = self;
        Replay::new(game.ruleset().clone(), game.seed(), turns.clone(), GameResult::of(game)).ok()
    }
}
