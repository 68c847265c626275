//! Wins, draws and losses, from one player's side.

use chess_core::{Color, GameResult};

use super::sample::Sample;

/// How a game ended for a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameOutcome {
    /// They won.
    Win,
    /// They drew.
    Draw,
    /// They lost, or both sides forfeited.
    Loss,
}

impl GameOutcome {
    /// What `result` is for `side`; `None` if the game is unfinished.
    pub fn of(result: GameResult, side: Color) -> Option<Self> {
        match result {
            GameResult::Unfinished => None,
            GameResult::Draw => Some(Self::Draw),
            GameResult::Win(winner) if winner == side => Some(Self::Win),
            GameResult::Win(_) | GameResult::DoubleForfeit => Some(Self::Loss),
        }
    }
}

/// How some games ended for a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games won.
    pub wins: usize,
    /// Games drawn.
    pub draws: usize,
    /// Games lost.
    pub losses: usize,
}

impl Tally {
    /// Adds one game.
    pub fn count(&mut self, outcome: GameOutcome) {
        match outcome {
            GameOutcome::Win => self.wins += 1,
            GameOutcome::Draw => self.draws += 1,
            GameOutcome::Loss => self.losses += 1,
        }
    }

    /// How many games there are.
    pub fn games(self) -> usize {
        self.wins + self.draws + self.losses
    }

    /// One for a win, and a half for a draw.
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The points of each game.
    pub fn score(self) -> Sample {
        let mut sample = Sample::default();
        sample.add(1.0, self.wins);
        sample.add(0.5, self.draws);
        sample.add(0.0, self.losses);
        sample
    }

    /// These games without `part`, which must be some of them.
    pub fn without(self, part: Self) -> Self {
        Self {
            wins: self.wins - part.wins,
            draws: self.draws - part.draws,
            losses: self.losses - part.losses,
        }
    }
}
