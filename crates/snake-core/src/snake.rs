//! A snake: its body and its score.

use linkedlist::LinkedList;

use crate::{Crash, Direction, Position, Size};

/// Where a snake lies before its first step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Start {
    /// Tail first. In a tight spot there are fewer than [`Snake::START_LENGTH`], and the rest grow.
    pub(crate) joints: Vec<Position>,
    pub(crate) heading: Direction,
}

impl Start {
    /// Left of the middle, heading right. Its row is even, so the snake lies along the top of its
    /// blocks, as a clockwise walk around them does.
    pub(crate) fn classic(size: Size) -> Self {
        Self::along_row(size.width() / 8 * 2 - 2, size.height() / 4 * 2)
    }

    pub(crate) fn along_row(tail_x: u16, y: u16) -> Self {
        let joints = (tail_x..).take(Snake::START_LENGTH).map(|x| Position::new(x, y)).collect();
        Self { joints, heading: Direction::Right }
    }

    pub(crate) fn head(&self) -> Position {
        self.joints[self.joints.len() - 1]
    }
}

/// A chain of joints, the way that its head faces, and what it has scored.
#[derive(Clone, Debug)]
pub struct Snake {
    /// Tail first: a singly linked list adds at its back and removes at its front in O(1).
    joints: LinkedList<Position>,
    heading: Direction,
    /// For how many more steps the tail stays put.
    growth: u32,
    apples: u32,
    score: u32,
    crash: Option<Crash>,
}

#[expect(clippy::missing_panics_doc, reason = "a snake always has joints")]
impl Snake {
    /// The length of a new snake.
    pub const START_LENGTH: usize = 3;

    /// With room for the `area` of the board, growing never allocates.
    pub(crate) fn new(start: &Start, area: usize) -> Self {
        let joints = LinkedList::with_capacity(area);
        let mut snake =
            Self { joints, heading: start.heading, growth: 0, apples: 0, score: 0, crash: None };
        snake.return_to(start);
        snake
    }

    /// The joints, from the tail to the head.
    pub fn joints(&self) -> &LinkedList<Position> {
        &self.joints
    }

    /// The number of joints.
    pub fn length(&self) -> usize {
        self.joints.len()
    }

    /// The number of joints once it has grown by all that it has eaten.
    pub fn grown_length(&self) -> usize {
        self.length() + self.growth as usize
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

    /// How many apples it has eaten; in a duel, in this round.
    pub fn apples(&self) -> u32 {
        self.apples
    }

    /// Its points.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// What it has run into, if anything.
    pub fn crash(&self) -> Option<Crash> {
        self.crash
    }

    /// Makes it a new snake in all but its score.
    pub(crate) fn return_to(&mut self, start: &Start) {
        self.joints.clear();
        self.joints.extend(start.joints.iter().copied());
        self.growth = (Self::START_LENGTH - start.joints.len()) as u32;
        (self.heading, self.apples, self.crash) = (start.heading, 0, None);
    }

    /// Faces `direction`, unless that is back into the neck.
    pub(crate) fn turn(&mut self, direction: Direction) {
        if direction.is_turn_from(self.heading) {
            self.heading = direction;
        }
    }

    pub(crate) fn eat(&mut self, growth: u32) {
        self.apples += 1;
        self.growth += growth;
    }

    pub(crate) fn add_points(&mut self, points: u32) {
        self.score = self.score.saturating_add(points);
    }

    pub(crate) fn set_crash(&mut self, crash: Option<Crash>) {
        self.crash = crash;
    }

    /// Moves the head on, and returns the cell that the tail leaves, unless the snake is growing.
    pub(crate) fn advance(&mut self, head: Position) -> Option<Position> {
        let left = if self.growth == 0 { self.joints.pop_front() } else { None };
        self.growth = self.growth.saturating_sub(1);
        self.joints.push_back(head);
        left
    }
}
