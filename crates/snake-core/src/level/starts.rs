//! Which way the snake of a level faces at the start.

use super::limits::MAX_SIDE;
use crate::start::{START_LENGTH, Start};
use crate::{Board, Direction, Position};

/// A runway of this many cells leaves time to find the keys.
const EASY_RUNWAY: usize = 4;

/// The ways that a snake can lie with its head on `head`, best first: with a clear runway, then
/// with room for its body, then with the longest runway.
pub(super) fn starts(board: &Board, head: Position, facing: Option<Direction>) -> Vec<Start> {
    let line = |direction| {
        let cells = std::iter::successors(Some(head), move |&cell| board.exit(cell, direction));
        cells.skip(1).take_while(move |&cell| cell != head).take(MAX_SIDE)
    };
    let headings = [Direction::Right, Direction::Left, Direction::Down, Direction::Up];
    let mut starts: Vec<Start> = (headings.into_iter())
        .filter(|&heading| facing.is_none_or(|facing| facing == heading))
        .map(|heading| {
            let mut joints = vec![head];
            joints.extend(line(heading.opposite()).take(START_LENGTH - 1));
            joints.reverse();
            Start { joints, heading }
        })
        .collect();
    starts.sort_by_key(|start| {
        let runway = line(start.heading).take_while(|cell| !start.joints.contains(cell)).count();
        std::cmp::Reverse((runway.min(EASY_RUNWAY), start.joints.len(), runway))
    });
    starts
}
