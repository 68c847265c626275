//! Where a new snake lies.

use crate::{Direction, Position, Size};

/// The length of a new snake.
pub(crate) const START_LENGTH: usize = 3;

/// Where a snake lies before its first step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Start {
    /// Tail first. In a tight spot there are fewer than [`START_LENGTH`], and the rest grow.
    pub(crate) joints: Vec<Position>,
    /// The way that the head faces.
    pub(crate) heading: Direction,
}

impl Start {
    /// Left of the middle, heading right. Its row is even, so the snake lies along the top of its
    /// blocks, as a clockwise walk around them does.
    pub(crate) fn classic(size: Size) -> Self {
        Self::along_row(size.width() / 8 * 2 - 2, size.height() / 4 * 2)
    }

    /// In row `y`, heading right, with its tail in column `tail_x`.
    pub(crate) fn along_row(tail_x: u16, y: u16) -> Self {
        let joints = (tail_x..).take(START_LENGTH).map(|x| Position::new(x, y)).collect();
        Self { joints, heading: Direction::Right }
    }

    /// The leading joint.
    pub(crate) fn head(&self) -> Position {
        self.joints[self.joints.len() - 1]
    }
}
