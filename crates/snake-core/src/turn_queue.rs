//! Key presses waiting for their tick.

use linkedlist::LinkedList;

use crate::Direction;

/// Enough for a U-turn and the turn after it. More would be played too late to be meant.
const CAPACITY: usize = 3;

/// Turns asked for faster than the snake moves, to be made one a tick.
#[derive(Clone, Debug, Default)]
pub struct TurnQueue(LinkedList<Direction>);

impl TurnQueue {
    /// Queues `direction` if it will be a turn when its time comes, for a snake now facing
    /// `heading`. A held key therefore takes one place at most.
    pub fn push(&mut self, direction: Direction, heading: Direction) {
        let heading_then = self.0.back().copied().unwrap_or(heading);
        if self.0.len() < CAPACITY && direction.is_turn_from(heading_then) {
            self.0.push_back(direction);
        }
    }

    /// The turn to make on this tick, if any.
    pub fn pop(&mut self) -> Option<Direction> {
        self.0.pop_front()
    }
}
