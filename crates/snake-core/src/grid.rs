//! A rectangle of cells, and a value for each of them.

use std::ops::{Index, IndexMut};

use crate::Position;

/// A value for each cell of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid<T> {
    /// The number of columns.
    width: u16,
    /// The number of rows.
    height: u16,
    /// Row by row.
    values: Vec<T>,
}

impl<T: Clone> Grid<T> {
    /// A grid with `value` in every cell.
    pub(crate) fn new(width: u16, height: u16, value: T) -> Self {
        Self { width, height, values: vec![value; usize::from(width) * usize::from(height)] }
    }

    /// Puts `value` in every cell.
    pub(crate) fn fill(&mut self, value: T) {
        self.values.fill(value);
    }
}

impl<T> Grid<T> {
    /// The number of columns.
    pub(crate) fn width(&self) -> u16 {
        self.width
    }

    /// The number of rows.
    pub(crate) fn height(&self) -> u16 {
        self.height
    }

    /// The number of cells.
    pub(crate) fn area(&self) -> usize {
        self.values.len()
    }

    /// Every cell, row by row.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Position> + use<T> {
        positions(self.width, self.height)
    }

    /// Where in `values` a cell is.
    fn offset(&self, position: Position) -> usize {
        usize::from(position.y()) * usize::from(self.width) + usize::from(position.x())
    }
}

/// Every cell of a rectangle, row by row.
pub(crate) fn positions(width: u16, height: u16) -> impl Iterator<Item = Position> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Position::new(x, y)))
}

impl<T> Index<Position> for Grid<T> {
    type Output = T;

    fn index(&self, position: Position) -> &T {
        &self.values[self.offset(position)]
    }
}

impl<T> IndexMut<Position> for Grid<T> {
    fn index_mut(&mut self, position: Position) -> &mut T {
        let offset = self.offset(position);
        &mut self.values[offset]
    }
}
