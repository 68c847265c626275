//! The board as a graph of one-way streets.

use crate::{Board, Direction, Position, Size};

/// A cell's number, row by row. The largest board has 40,000.
pub(super) type Cell = u16;

#[derive(Clone, Debug)]
pub(super) struct Streets {
    size: Size,
    /// The exit into the next block comes first. Searches break ties in this order, which makes
    /// routes hug walls and coils, and keeps the free cells in one piece.
    exits: Vec<[Cell; 2]>,
}

impl Streets {
    pub(super) fn new(board: &Board, size: Size) -> Self {
        let exits_of = |position: Position| {
            let directions = match (position.x() % 2, position.y() % 2) {
                (0, 0) => [Direction::Up, Direction::Right],
                (_, 0) => [Direction::Right, Direction::Down],
                (0, _) => [Direction::Left, Direction::Up],
                _ => [Direction::Down, Direction::Left],
            };
            directions.map(|direction| {
                board.exit(position, direction).map_or(size.area(), |to| size.index(to)) as Cell
            })
        };
        Self { size, exits: size.positions().map(exits_of).collect() }
    }

    /// One more cell after the real ones, where exits into walls and obstacles lead. It is never
    /// open, which spares the searches a test.
    pub(super) fn nowhere(&self) -> usize {
        self.exits.len()
    }

    pub(super) fn exits(&self, cell: Cell) -> [Cell; 2] {
        self.exits[usize::from(cell)]
    }

    pub(super) fn cell(&self, position: Position) -> Cell {
        self.size.index(position) as Cell
    }

    pub(super) fn position(&self, cell: Cell) -> Position {
        Position::new(cell % self.size.width(), cell / self.size.width())
    }
}
