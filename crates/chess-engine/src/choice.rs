//! Choosing a move to play, as well as the engine's level allows.

use chess_core::{Game, Move};

use crate::limits::Budget;
use crate::search::Handicap;
use crate::{Engine, Limits, Monitor};

impl Engine {
    /// The move it plays at its level, or `None` if the side to move is mated or stalemated.
    ///
    /// This returns when one of the `limits` or the level's own is reached, or within about a
    /// millisecond of the `monitor` asking; however early that is, the move is legal. The lower
    /// levels answer at once, and the scores that the `monitor` hears include their oversights.
    pub fn choose_move(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Option<Move> {
        let (skill, asked) = (self.level.skill(), limits.budget());
        let budget = Budget {
            depth: asked.depth.min(skill.depth),
            nodes: asked.nodes.min(skill.nodes),
            lines: 1,
            hurries_forced_move: asked.deadline.is_some(),
            ..asked
        };
        let handicap = Handicap::new(self.level, self.seed, game);
        self.prepare_memory(self.level);
        let found = self.search(game, &limits.only_moves, budget, handicap, monitor)?;
        Some(found.best_move())
    }
}
