//! The ground that a game is played on.

use linkedlist::LinkedList;

use crate::{Direction, Position, Settings, Size};

/// The edges and the obstacles: all that stays put during a game.
#[derive(Clone, Debug)]
pub struct Board {
    size: Size,
    wraps: bool,
    obstacles: LinkedList<Position>,
    /// An index of `obstacles`, by cell.
    is_obstacle: Vec<bool>,
}

impl Board {
    pub(crate) fn new(settings: Settings, obstacles: LinkedList<Position>) -> Self {
        let size = settings.size();
        let mut is_obstacle = vec![false; size.area()];
        for &cell in &obstacles {
            is_obstacle[size.index(cell)] = true;
        }
        Self { size, wraps: settings.wraps(), obstacles, is_obstacle }
    }

    /// Every cell of every obstacle.
    pub fn obstacles(&self) -> &LinkedList<Position> {
        &self.obstacles
    }

    /// The cell one step from `position`, or `None` where there is a wall.
    #[inline]
    pub fn neighbour(&self, mut position: Position, direction: Direction) -> Option<Position> {
        let across = |far_side| self.wraps.then_some(far_side);
        let back = |at: u16, side: u16| at.checked_sub(1).or(across(side - 1));
        let forward = |at: u16, side: u16| if at < side - 1 { Some(at + 1) } else { across(0) };
        match direction {
            Direction::Up => position.set_y(back(position.y(), self.size.height())?),
            Direction::Down => position.set_y(forward(position.y(), self.size.height())?),
            Direction::Left => position.set_x(back(position.x(), self.size.width())?),
            Direction::Right => position.set_x(forward(position.x(), self.size.width())?),
        }
        Some(position)
    }

    /// The step that leads from one cell to the other, if they are neighbours.
    pub fn direction(&self, from: Position, to: Position) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.neighbour(from, direction) == Some(to))
    }

    pub(crate) fn is_obstacle(&self, position: Position) -> bool {
        self.is_obstacle[self.size.index(position)]
    }
}
