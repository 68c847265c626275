//! The result that a replay claims.

use std::fmt;

use crate::{Ending, Game, Snake};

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

    /// The result of `game`, as quit if it is not over.
    pub(super) fn of(game: &Game) -> Self {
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
