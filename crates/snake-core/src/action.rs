//! What a player can do in a tick, and key presses waiting for theirs.

use linkedlist::LinkedList;

use crate::Direction;

/// Enough for a U-turn and the turn after it. More would be played too late to be meant.
const QUEUE_CAPACITY: usize = 3;

/// What a snake does on one tick, before it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Action {
    /// Nothing.
    #[default]
    Straight,
    /// Face this way, unless it is backwards.
    Turn(Direction),
    /// Start a dash, if the rules have one.
    Dash,
}

impl From<Direction> for Action {
    fn from(direction: Direction) -> Self {
        Self::Turn(direction)
    }
}

/// Actions asked for faster than the snake moves, to be taken one a tick.
#[derive(Clone, Debug, Default)]
pub struct TurnQueue(LinkedList<Action>);

impl TurnQueue {
    /// Queues `direction` if it will be a turn when its time comes, for a snake now facing
    /// `heading`. A held key therefore takes one place at most.
    pub fn push_turn(&mut self, direction: Direction, heading: Direction) {
        let heading_then = self.0.iter().fold(heading, |heading, action| match *action {
            Action::Turn(direction) => direction,
            _ => heading,
        });
        if direction.is_turn_from(heading_then) {
            // A turn ends a dash, and must not wait behind one.
            self.0.retain(|&action| action != Action::Dash);
            self.push(direction.into());
        }
    }

    /// Queues a dash, unless one is waiting.
    pub fn push_dash(&mut self) {
        if !self.0.contains(&Action::Dash) {
            self.push(Action::Dash);
        }
    }

    /// The action to take on this tick.
    pub fn pop(&mut self) -> Action {
        self.0.pop_front().unwrap_or_default()
    }

    fn push(&mut self, action: Action) {
        if self.0.len() < QUEUE_CAPACITY {
            self.0.push_back(action);
        }
    }
}
