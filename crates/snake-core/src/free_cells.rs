//! The cells that hold neither snake nor obstacle.

use crate::random::Random;
use crate::{Position, Size};

/// A set with O(1) insertion, removal and random choice, so the last apple is as quick to place as
/// the first. The order of `cells` decides where apples land: stored replays depend on it.
#[derive(Clone, Debug)]
pub(crate) struct FreeCells {
    size: Size,
    cells: Vec<Position>,
    /// Where in `cells` each cell of the board is.
    slots: Vec<Option<u16>>,
}

impl FreeCells {
    pub(crate) fn new(size: Size, cells: impl Iterator<Item = Position>) -> Self {
        let mut set =
            Self { size, cells: Vec::with_capacity(size.area()), slots: vec![None; size.area()] };
        cells.for_each(|cell| set.insert(cell));
        set
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn contains(&self, cell: Position) -> bool {
        self.slots[self.size.index(cell)].is_some()
    }

    /// `cell` must not be in the set.
    pub(crate) fn insert(&mut self, cell: Position) {
        self.slots[self.size.index(cell)] = Some(self.cells.len() as u16);
        self.cells.push(cell);
    }

    pub(crate) fn remove(&mut self, cell: Position) {
        if let Some(slot) = self.slots[self.size.index(cell)].take() {
            self.cells.swap_remove(slot.into());
            if let Some(&moved) = self.cells.get(usize::from(slot)) {
                self.slots[self.size.index(moved)] = Some(slot);
            }
        }
    }

    pub(crate) fn choose(&self, random: &mut Random) -> Option<Position> {
        self.cells.get(random.below(self.cells.len())).copied()
    }
}
