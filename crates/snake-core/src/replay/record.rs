//! The record of a game: its rules, its seed and its turns.

use super::error::ReplayError;
use super::limits;
use super::result::GameResult;
use super::turns::Turns;
use crate::game::MAX_SNAKES;
use crate::{Game, Ruleset};

/// All that is needed to play a game again, and how it is said to come out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub(super) ruleset: Ruleset,
    pub(super) seed: u64,
    pub(super) turns: [Turns; MAX_SNAKES],
    pub(super) result: GameResult,
}

impl Replay {
    /// The longest game that a replay holds: over a week at the normal pace. A snake can circle
    /// for ever, so this is what bounds the time that [`verify`](Self::verify) takes.
    pub const MAX_TICKS: u32 = limits::MAX_TICKS;
    /// The most turns that a replay holds.
    pub const MAX_TURNS: usize = limits::MAX_TURNS;

    /// A replay whose result has not been checked. Outside a duel the second `turns` are empty.
    ///
    /// # Errors
    ///
    /// [`ReplayError::TooLong`].
    pub fn new(
        ruleset: impl Into<Ruleset>,
        seed: u64,
        turns: [Turns; MAX_SNAKES],
        result: GameResult,
    ) -> Result<Self, ReplayError> {
        let turn_count: usize = turns.iter().map(Turns::len).sum();
        if result.ticks > Self::MAX_TICKS || turn_count > Self::MAX_TURNS {
            return Err(ReplayError::TooLong);
        }
        Ok(Self { ruleset: ruleset.into(), seed, turns, result })
    }

    /// The game's rules.
    pub fn ruleset(&self) -> &Ruleset {
        &self.ruleset
    }

    /// The game's seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How the game is said to come out.
    pub fn result(&self) -> GameResult {
        self.result
    }

    /// Plays the game through.
    ///
    /// # Errors
    ///
    /// [`ReplayError::FalseClaim`] if its scores, last tick or ending are not as claimed.
    pub fn verify(&self) -> Result<(), ReplayError> {
        self.played().map(drop)
    }

    /// The game after its last tick, and still running if it was quit there.
    pub(super) fn played(&self) -> Result<Game, ReplayError> {
        let mut game = Game::new(self.ruleset.clone(), self.seed);
        let mut turns_made = [0; MAX_SNAKES];
        while game.ticks() < self.result.ticks && game.ending().is_none() {
            self.step(&mut game, &mut turns_made);
        }
        let claimed = self.result;
        let played = GameResult::of(&game);
        if played == claimed { Ok(game) } else { Err(ReplayError::FalseClaim { claimed, played }) }
    }

    /// Plays the next tick of `game`, in which each snake has made `turns_made` of its turns.
    pub(super) fn step(&self, game: &mut Game, turns_made: &mut [usize; MAX_SNAKES]) {
        let actions = std::array::from_fn(|snake| {
            let next = self.turns[snake].get(turns_made[snake]);
            let due = next.filter(|&(tick, _)| tick == game.ticks() + 1);
            turns_made[snake] += usize::from(due.is_some());
            due.map(|(_, action)| action).unwrap_or_default()
        });
        game.step_all(actions);
    }
}
