//! The ground that a game is played on.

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
    wraps: bool,
    obstacles: LinkedList<Position>,
    /// Among other things an index of `obstacles`, by cell.
    tiles: Grid<Tile>,
}

impl Board {
    pub(crate) fn with_obstacles(settings: Settings, obstacles: LinkedList<Position>) -> Self {
        let mut tiles = Grid::new(settings.size().width(), settings.size().height(), Tile::Floor);
        for &cell in &obstacles {
            tiles[cell] = Tile::Obstacle;
        }
        Self { wraps: settings.wraps(), obstacles, tiles }
    }

    pub(crate) fn with_tiles(tiles: Grid<Tile>, wraps: bool) -> Self {
        let obstacles = tiles.positions().filter(|&cell| tiles[cell] == Tile::Obstacle).collect();
        Self { wraps, obstacles, tiles }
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

    #[inline]
    fn adjacent(&self, mut position: Position, direction: Direction) -> Option<Position> {
        let across = |far_side| self.wraps.then_some(far_side);
        let back = |at: u16, side: u16| at.checked_sub(1).or(across(side - 1));
        let forward = |at: u16, side: u16| if at < side - 1 { Some(at + 1) } else { across(0) };
        match direction {
            Direction::Up => position.set_y(back(position.y(), self.height())?),
            Direction::Down => position.set_y(forward(position.y(), self.height())?),
            Direction::Left => position.set_x(back(position.x(), self.width())?),
            Direction::Right => position.set_x(forward(position.x(), self.width())?),
        }
        Some(position)
    }
}
