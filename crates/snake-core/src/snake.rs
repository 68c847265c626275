//! A snake: a linked list of the positions of its joints.
//!
//! When a snake moves, only its two ends change: there is a new joint at the head, and the one at the
//! tail is gone. A singly linked list can add at its back and remove at its front in O(1), so the
//! snake's *tail* is the list's *front*, and a step costs the same however long the snake is.
//! [`Snake::advance`] is that step.

use linkedlist::LinkedList;

use crate::start::{START_LENGTH, Start};
use crate::{Crash, Direction, Position};

/// A chain of joints, the way that its head faces, and what it has scored.
#[derive(Clone, Debug)]
pub struct Snake {
    /// Where each joint is, from the tail to the head. It is never empty.
    joints: LinkedList<Position>,
    /// The way that the head faces.
    heading: Direction,
    /// For how many more steps the tail stays put.
    growth: u32,
    /// How many apples it has eaten.
    apples: u32,
    /// Its points.
    score: u32,
    /// What it has run into, if anything.
    crash: Option<Crash>,
}

#[expect(clippy::missing_panics_doc, reason = "a snake always has joints")]
impl Snake {
    /// The length of a new snake.
    pub const START_LENGTH: usize = START_LENGTH;

    /// A snake at `start`. With room for the `area` of the board, growing never allocates.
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
        self.heading = start.heading;
        self.apples = 0;
        self.crash = None;
    }

    /// Faces `direction`, unless that is back into the neck.
    pub(crate) fn turn(&mut self, direction: Direction) {
        if direction.is_turn_from(self.heading) {
            self.heading = direction;
        }
    }

    /// Eats an apple, which adds a joint on each of the next `growth` steps.
    pub(crate) fn eat(&mut self, growth: u32) {
        self.apples += 1;
        self.growth += growth;
    }

    /// Adds to its score.
    pub(crate) fn add_points(&mut self, points: u32) {
        self.score = self.score.saturating_add(points);
    }

    /// Notes what it has run into.
    pub(crate) fn set_crash(&mut self, crash: Option<Crash>) {
        self.crash = crash;
    }

    /// Moves the head on, and returns the cell that the tail leaves, unless the snake is growing.
    pub(crate) fn advance(&mut self, head: Position) -> Option<Position> {
        let vacated = if self.growth > 0 {
            self.growth -= 1;
            None
        } else {
            self.joints.pop_front()
        };
        self.joints.push_back(head);
        vacated
    }
}
