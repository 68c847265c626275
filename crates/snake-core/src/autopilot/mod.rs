//! A player that fills every board, and is quick about it.
//!
//! # One-way streets
//!
//! The autopilot drives right on even rows and left on odd ones, up on even columns and down on odd
//! ones. Each cell then has two exits: one clockwise round its 2×2 block, and one into the next
//! block. A new snake already lies along such a street.
//!
//! ```text
//! · → u → a → ·      Two blocks, side by side. u and v are partners:
//! ↑   ↓   ↑   ↓      each leads to a and to b,
//! · ← b ← v ← ·      and nothing else leads there.
//! ```
//!
//! # Why it cannot trap itself
//!
//! Let the head be at `u`. A joint other than the tail got to its cell from the joint behind it. So
//! a joint on `a` or `b` came from `v`, and only one joint can have: **one of the two exits is
//! always free, or holds the tail**, which leaves in time. Beside a wall or an obstacle the block
//! of `a` and `v` is missing; then only `u` leads to `b`, and the same holds. No sequence of such
//! moves ends in a corner, whatever the apples do.
//!
//! # Why it reaches every apple
//!
//! Give each cell outside the body an exit that its partner does not use. Every cell then has one
//! way in and one way out, so going on from the head leads through free cells to the tail. From
//! there the head can follow the whole body as it moves off, and turn into any street on the way.
//! The free blocks are connected, so the streets lead everywhere. A breadth-first search that knows
//! when each joint leaves its cell therefore always finds the apple, and each apple adds a joint
//! until the board is full.
//!
//! # Why it is quick
//!
//! Always taking the shortest route wins, but leaves pockets of free cells in the coils, and an
//! apple in a pocket costs a lap. Since every route is safe, the planner is free to choose for
//! speed alone. At each fork it tries the other exit, and keeps the route with the least sum of its
//! own steps and twice the mean distance to wherever the next apple may land.

mod planner;
mod search;
mod streets;

use planner::Planner;
use streets::Streets;

use crate::{Game, Position, Settings};

/// A game that plays itself, by the same rules as any other.
#[derive(Clone, Debug)]
pub struct Autopilot {
    game: Game,
    planner: Planner,
    /// The cells up to the apple, with the next one last.
    route: Vec<Position>,
}

impl Autopilot {
    /// Starts a [new classic game](Game::new).
    pub fn new(settings: Settings, seed: u64) -> Self {
        let game = Game::new(settings, seed);
        let mut planner = Planner::new(Streets::new(game.board(), settings.size()));
        let route = planner.plan(&game).rev().collect();
        Self { game, planner, route }
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The cells that the head will pass, from the next one to the apple.
    pub fn route(&self) -> impl Iterator<Item = Position> {
        self.route.iter().rev().copied()
    }

    /// Plays one tick, unless the game is over.
    pub fn step(&mut self) {
        let board = self.game.board();
        let head = self.game.snake().head();
        if let Some(direction) = self.route.pop().and_then(|next| board.direction(head, next)) {
            self.game.step(direction);
            if self.route.is_empty() {
                self.route.extend(self.planner.plan(&self.game).rev());
            }
        }
    }

    /// Plays to the end.
    pub fn finish(mut self) -> Game {
        while self.game.ending().is_none() {
            self.step();
        }
        self.game
    }
}
