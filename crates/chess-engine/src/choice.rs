//! Choosing a move to play, as well as the engine's level allows.

use chess_core::{Game, Move};

use crate::human::{self, Skill, is_early_opening};
use crate::limits::Budget;
use crate::{Analysis, Engine, Limits, Monitor};

/// At full strength each of the first moves is one of this many best moves, and within this many
/// centipawns of the best.
const VARIED_LINES: usize = 4;
const VARIED_MARGIN: i32 = 35;
/// All of them are sound, so the less usual ones get more of a turn than people give them.
const VARIED_NOISE: f32 = 2.0;

impl Engine {
    /// The move it plays at its level, or `None` if the side to move is mated or stalemated.
    ///
    /// This returns when one of the `limits` is reached, or within about a millisecond of the
    /// `monitor` asking; however early that is, the move is legal. The rated levels answer at once.
    pub fn choose_move(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Option<Move> {
        if let Some(rating) = self.level().rating() {
            return self.imitate(Skill::at(rating), game, limits, monitor);
        }
        let asked = limits.budget();
        let budget = Budget {
            lines: if is_early_opening(game.position()) { VARIED_LINES } else { 1 },
            hurries_forced_move: asked.deadline.is_some(),
            ..asked
        };
        let found = self.search(game, &limits.only_moves, budget, monitor)?;
        Some(self.vary(game, &found))
    }

    /// Of the moves that are about as good as the best, one that a person would like.
    fn vary(&self, game: &Game, found: &Analysis) -> Move {
        let least = human::centipawns(found.score()) - VARIED_MARGIN;
        let sound = found.lines().iter().filter(|line| human::centipawns(line.score) >= least);
        let is_sound = |candidate: &Move| sound.clone().any(|line| line.first_move() == *candidate);
        let by_appeal = human::by_appeal(game, VARIED_NOISE, &mut self.random_for(game));
        let mut candidates = by_appeal.into_iter().map(|(candidate, _)| candidate);
        candidates.find(is_sound).unwrap_or(found.best_move())
    }
}
