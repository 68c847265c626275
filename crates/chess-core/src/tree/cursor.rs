//! Moving through a tree.

use super::step::{Step, StepError};
use super::{GameTree, NodeId};
use crate::{Game, Move, Position, Refusal};

impl GameTree {
    /// Where the cursor is. A tree that is new or has just been read has it at the root.
    pub fn cursor(&self) -> NodeId {
        self.cursor
    }

    /// The position at the cursor.
    pub fn position(&self) -> &Position {
        self.position_at(self.cursor)
    }

    /// The [game](Self::game_at) at the cursor.
    pub fn game(&self) -> Game {
        self.game_at(self.cursor)
    }

    /// Puts the cursor on `node`.
    pub fn go_to(&mut self, node: NodeId) {
        self.cursor = node;
    }

    /// Moves the cursor by `step`.
    ///
    /// # Errors
    ///
    /// If that leads nowhere.
    pub fn go(&mut self, step: Step) -> Result<(), StepError> {
        self.cursor = step.destination(self)?;
        Ok(())
    }

    /// Steps along the main continuation, and returns the move; `None` at the end of a line.
    pub fn forward(&mut self) -> Option<Move> {
        self.cursor = *self.children(self.cursor).first()?;
        self.move_to(self.cursor)
    }

    /// Steps back over a move, which stays in the tree, and returns it; `None` at the root.
    pub fn back(&mut self) -> Option<Move> {
        let (parent, played) = self.node(self.cursor).origin?;
        self.cursor = parent;
        Some(played)
    }

    /// Follows `played` from the cursor, [adding](Self::add_move) it if it is new.
    ///
    /// # Errors
    ///
    /// As for [`add_move`](Self::add_move).
    pub fn play(&mut self, played: Move) -> Result<NodeId, Refusal> {
        self.cursor = self.add_move(self.cursor, played)?;
        Ok(self.cursor)
    }
}
