//! The ground that a game is played on, and the linked list of its obstacles.
//!
//! The list is what a new game or a level makes, and what the screen draws. To learn whether the
//! snake has hit an obstacle would take a walk along it at every step, so [`Board::new`] walks it
//! once and marks each obstacle in a grid. That grid is only an index of the list.

use linkedlist::LinkedList;

use crate::grid::Grid;
use crate::{Direction, Position, Settings};

/// What a cell of the board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// Open ground.
    Floor,
    /// A wall inside the board.
    Obstacle,
    /// Ground that can be entered only by going this way.
    OneWay(Direction),
    /// A snake that goes in comes out beyond the twin, with the same heading.
    Portal {
        /// The digit, from 1 to 9, that the two have in common.
        digit: u8,
        /// The other one.
        twin: Position,
    },
    /// Ground that no snake can get to, such as that around a round maze.
    Outside,
}

/// The edges and the tiles: all that stays put during a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// Whether a snake that leaves one edge comes in at the other.
    wraps: bool,
    /// Every cell of every obstacle.
    obstacles: LinkedList<Position>,
    /// What is on each cell: the ground, with `obstacles` marked on it.
    tiles: Grid<Tile>,
}

impl Board {
    /// A board with `obstacles` standing on `ground`.
    pub(crate) fn new(ground: Grid<Tile>, obstacles: LinkedList<Position>, wraps: bool) -> Self {
        let mut tiles = ground;
        for &cell in &obstacles {
            tiles[cell] = Tile::Obstacle;
        }
        Self { wraps, obstacles, tiles }
    }

    /// A board of plain floor, with `obstacles` standing on it.
    pub(crate) fn with_obstacles(settings: Settings, obstacles: LinkedList<Position>) -> Self {
        let size = settings.size();
        let floor = Grid::new(size.width(), size.height(), Tile::Floor);
        Self::new(floor, obstacles, settings.wraps())
    }

    /// The number of columns.
    pub fn width(&self) -> u16 {
        self.tiles.width()
    }

    /// The number of rows.
    pub fn height(&self) -> u16 {
        self.tiles.height()
    }

    /// Whether a snake that leaves one edge comes in at the other.
    pub fn wraps(&self) -> bool {
        self.wraps
    }

    /// Every cell, row by row.
    pub fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        self.tiles.positions()
    }

    /// What is at `position`, which must be on the board.
    pub fn tile(&self, position: Position) -> Tile {
        self.tiles[position]
    }

    /// Every cell of every obstacle.
    pub fn obstacles(&self) -> &LinkedList<Position> {
        &self.obstacles
    }

    /// The cell that a step from `position` leads to, through a portal if one is in the way, or
    /// `None` at a closed edge.
    #[inline]
    pub fn neighbour(&self, position: Position, direction: Direction) -> Option<Position> {
        let next = self.adjacent(position, direction)?;
        match self.tiles[next] {
            Tile::Portal { twin, .. } => self.adjacent(twin, direction),
            _ => Some(next),
        }
    }

    /// The [neighbour](Self::neighbour), if the board lets a snake go there.
    #[inline]
    pub fn exit(&self, position: Position, direction: Direction) -> Option<Position> {
        self.neighbour(position, direction).filter(|&next| self.admits(next, direction))
    }

    /// The step that leads from one cell to the other, if they are neighbours.
    pub fn direction(&self, from: Position, to: Position) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.neighbour(from, direction) == Some(to))
    }

    /// How many steps lie between two cells if nothing is in the way.
    pub fn distance(&self, from: Position, to: Position) -> u16 {
        let along = |gap: u16, side: u16| if self.wraps { gap.min(side - gap) } else { gap };
        along(from.x().abs_diff(to.x()), self.width())
            + along(from.y().abs_diff(to.y()), self.height())
    }

    /// Whether a snake going in `direction` may enter `position`.
    pub(crate) fn admits(&self, position: Position, direction: Direction) -> bool {
        self.tiles[position] == Tile::Floor || self.tiles[position] == Tile::OneWay(direction)
    }

    /// Where `position` lands if the board is turned half round.
    pub(crate) fn opposite(&self, position: Position) -> Position {
        Position::new(self.width() - 1 - position.x(), self.height() - 1 - position.y())
    }

    /// A grid of this board's size.
    pub(crate) fn grid<T: Clone>(&self, value: T) -> Grid<T> {
        Grid::new(self.width(), self.height(), value)
    }

    /// The cell beside `position`, whatever is on it, or `None` at a closed edge.
    #[inline]
    fn adjacent(&self, mut position: Position, direction: Direction) -> Option<Position> {
        match direction {
            Direction::Up => position.set_y(self.step_back(position.y(), self.height())?),
            Direction::Down => position.set_y(self.step_forward(position.y(), self.height())?),
            Direction::Left => position.set_x(self.step_back(position.x(), self.width())?),
            Direction::Right => position.set_x(self.step_forward(position.x(), self.width())?),
        }
        Some(position)
    }

    /// The row or column before `coordinate`, of `count` in all.
    #[inline]
    fn step_back(&self, coordinate: u16, count: u16) -> Option<u16> {
        if coordinate > 0 {
            Some(coordinate - 1)
        } else if self.wraps {
            Some(count - 1)
        } else {
            None
        }
    }

    /// The row or column after `coordinate`, of `count` in all.
    #[inline]
    fn step_forward(&self, coordinate: u16, count: u16) -> Option<u16> {
        if coordinate < count - 1 {
            Some(coordinate + 1)
        } else if self.wraps {
            Some(0)
        } else {
            None
        }
    }
}
