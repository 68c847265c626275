//! Breadth-first search for the cells that each snake can get to first.

use crate::grid::Grid;
use crate::{Direction, Game, Position};

/// The most cells that one search visits: a little more than the standard board has.
pub(super) const HORIZON: usize = 800;

/// How much later than due a tail is expected to leave a cell, since its snake may eat first.
const TAIL_DELAY: u16 = 3;

/// What one snake can get to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Share {
    pub(super) cells: usize,
    /// The steps from its next cell to the nearest apple among them.
    pub(super) apple_steps: Option<i32>,
}

/// A game as the searches see it, and their memory.
pub(super) struct Survey<'a> {
    game: &'a Game,
    /// The first step on which each cell can be entered, given the bodies as they lie now.
    opens_at: Grid<u16>,
    is_visited: Grid<bool>,
    /// Each cell reached, with its step and the index of the share that it went to.
    visits: Vec<(Position, u16, usize)>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(game: &'a Game) -> Self {
        let mut opens_at = game.board().grid(0);
        for snake in game.snakes() {
            let first = (snake.grown_length() - snake.length()) as u16 + 1;
            for (step, &joint) in (first..).zip(snake.joints()) {
                opens_at[joint] = step;
            }
        }
        Self { game, opens_at, is_visited: game.board().grid(false), visits: Vec::new() }
    }

    /// The moves that do not crash the snake of that `index` at once, straight on first.
    pub(super) fn moves(&self, index: usize) -> Vec<(Direction, Position)> {
        let snake = &self.game.snakes()[index];
        let exits = (snake.heading().onward().into_iter())
            .filter_map(|way| Some((way, self.game.board().exit(snake.head(), way)?)));
        exits.filter(|&(_, target)| self.opens_at[target] <= 1).collect()
    }

    /// What a snake can get to from `target` if the other does not move, up to `limit` cells.
    pub(super) fn alone(&mut self, target: Position, limit: usize) -> Share {
        let [share] = self.search([target], limit);
        share
    }

    /// What each snake gets to first from its target. A tie goes to the second.
    pub(super) fn together(&mut self, [ours, theirs]: [Position; 2]) -> [Share; 2] {
        let [theirs, ours] = self.search([theirs, ours], HORIZON);
        [ours, theirs]
    }

    fn search<const N: usize>(&mut self, targets: [Position; N], limit: usize) -> [Share; N] {
        self.is_visited.fill(false);
        self.visits.clear();
        for (owner, target) in targets.into_iter().enumerate() {
            self.is_visited[target] = true;
            self.visits.push((target, 1, owner));
        }
        let mut shares = [Share::default(); N];
        for next in 0..limit {
            let Some(&(cell, step, owner)) = self.visits.get(next) else { break };
            shares[owner].cells += 1;
            if self.game.apples().any(|apple| apple == cell) {
                shares[owner].apple_steps.get_or_insert(i32::from(step) - 1);
            }
            for way in Direction::ALL {
                if let Some(exit) = self.game.board().exit(cell, way)
                    && (self.opens_at[exit] == 0 || self.opens_at[exit] + TAIL_DELAY <= step + 1)
                    && !std::mem::replace(&mut self.is_visited[exit], true)
                {
                    self.visits.push((exit, step + 1, owner));
                }
            }
        }
        shares
    }
}
