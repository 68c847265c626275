//! Recording a game, playing it back, and checking what a recording claims.

mod error;
mod lines;
mod playback;
mod recording;
mod text;
mod turns;

use std::fmt;

pub use error::ReplayError;
pub use playback::Playback;
pub use recording::Recording;
pub use turns::Turns;

use crate::game::MAX_SNAKES;
use crate::{Ending, Game, Ruleset, Snake};

/// How a game came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameResult {
    /// The first snake's final score.
    pub score: u32,
    /// The second snake's, in a duel.
    pub second_score: Option<u32>,
    /// The number of the last tick.
    pub ticks: u32,
    /// Why the game ended.
    pub ending: Ending,
}

impl GameResult {
    /// The result of a game with one snake.
    pub fn new(score: u32, ticks: u32, ending: Ending) -> Self {
        Self { score, second_score: None, ticks, ending }
    }

    fn of(game: &Game) -> Self {
        let ending = game.ending().unwrap_or(Ending::Quit);
        let second_score = game.snakes().get(1).map(Snake::score);
        Self { second_score, ..Self::new(game.score(), game.ticks(), ending) }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "score {}", self.score)?;
        if let Some(second) = self.second_score {
            write!(formatter, " to {second}")?;
        }
        write!(formatter, ", {} ticks, ending {}", self.ticks, self.ending)
    }
}

/// All that is needed to play a game again, and how it is said to come out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    ruleset: Ruleset,
    seed: u64,
    turns: [Turns; MAX_SNAKES],
    result: GameResult,
}

impl Replay {
    /// The longest game that a replay holds: over a week at the normal pace. A snake can circle
    /// for ever, so this is what bounds the time that [`verify`](Self::verify) takes.
    pub const MAX_TICKS: u32 = 10_000_000;
    /// The most turns that a replay holds.
    pub const MAX_TURNS: usize = 500_000;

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
    fn played(&self) -> Result<Game, ReplayError> {
        let (mut game, mut cursor) = (Game::new(self.ruleset.clone(), self.seed), [0; MAX_SNAKES]);
        while game.ticks() < self.result.ticks && game.ending().is_none() {
            self.step(&mut game, &mut cursor);
        }
        let (claimed, played) = (self.result, GameResult::of(&game));
        if played == claimed { Ok(game) } else { Err(ReplayError::FalseClaim { claimed, played }) }
    }

    /// Plays the next tick of `game`, in which each snake has made `turns_made` of its turns.
    fn step(&self, game: &mut Game, turns_made: &mut [usize; MAX_SNAKES]) {
        let actions = std::array::from_fn(|snake| {
            let next = self.turns[snake].get(turns_made[snake]);
            let due = next.filter(|&(tick, _)| tick == game.ticks() + 1);
            turns_made[snake] += usize::from(due.is_some());
            due.map(|(_, action)| action).unwrap_or_default()
        });
        game.step_all(actions);
    }
}
