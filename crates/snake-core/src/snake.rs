//! The snake's body.

use linkedlist::LinkedList;

use crate::{Direction, Position, Size};

/// A chain of joints, and the way that its head faces.
#[derive(Clone, Debug)]
pub struct Snake {
    /// Tail first: a singly linked list adds at its back and removes at its front in O(1).
    joints: LinkedList<Position>,
    heading: Direction,
}

#[expect(clippy::missing_panics_doc, reason = "a snake always has joints")]
impl Snake {
    /// The length of a new snake.
    pub const START_LENGTH: usize = 3;

    /// A snake left of the middle, heading right. Its row is even, so it lies along the top of its
    /// blocks, as a clockwise walk around them does.
    pub(crate) fn new(size: Size) -> Self {
        let (tail_x, y) = (size.width() / 8 * 2 - 2, size.height() / 4 * 2);
        // With room for the whole board, growing never allocates.
        let mut joints = LinkedList::with_capacity(size.area());
        joints.extend((tail_x..).take(Self::START_LENGTH).map(|x| Position::new(x, y)));
        Self { joints, heading: Direction::Right }
    }

    /// The joints, from the tail to the head.
    pub fn joints(&self) -> &LinkedList<Position> {
        &self.joints
    }

    /// The number of joints.
    pub fn length(&self) -> usize {
        self.joints.len()
    }

    /// The leading joint.
    pub fn head(&self) -> Position {
        *self.joints.back().expect("a snake has joints")
    }

    /// The last joint.
    pub fn tail(&self) -> Position {
        *self.joints.front().expect("a snake has joints")
    }

    /// The way that the head faces.
    pub fn heading(&self) -> Direction {
        self.heading
    }

    /// Faces `direction`, unless that is back into the neck.
    pub(crate) fn turn(&mut self, direction: Direction) {
        if direction.is_turn_from(self.heading) {
            self.heading = direction;
        }
    }

    pub(crate) fn grow_to(&mut self, head: Position) {
        self.joints.push_back(head);
    }

    pub(crate) fn move_to(&mut self, head: Position) {
        self.joints.pop_front();
        self.joints.push_back(head);
    }
}
