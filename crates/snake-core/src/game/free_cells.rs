//! The cells on which an apple could land now.

use crate::grid::Grid;
use crate::random::Random;
use crate::{Board, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Slot {
    /// The cell is never in the set.
    Barred,
    Absent,
    At(u16),
}

/// A set with O(1) insertion, removal and random choice, so the last apple is as quick to place as
/// the first. The order of `cells` decides where apples land: stored replays depend on it.
#[derive(Clone, Debug)]
pub(super) struct FreeCells {
    cells: Vec<Position>,
    /// Where in `cells` each cell of the board is.
    slots: Grid<Slot>,
}

impl FreeCells {
    /// An empty set, which only ever takes the cells that `allows` picks.
    pub(super) fn new(board: &Board, allows: impl Fn(Position) -> bool) -> Self {
        let mut slots = board.grid(Slot::Barred);
        for cell in board.positions().filter(|&cell| allows(cell)) {
            slots[cell] = Slot::Absent;
        }
        Self { cells: Vec::with_capacity(slots.area()), slots }
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn contains(&self, cell: Position) -> bool {
        matches!(self.slots[cell], Slot::At(_))
    }

    pub(super) fn insert(&mut self, cell: Position) {
        if self.slots[cell] == Slot::Absent {
            self.slots[cell] = Slot::At(self.cells.len() as u16);
            self.cells.push(cell);
        }
    }

    pub(super) fn remove(&mut self, cell: Position) {
        if let Slot::At(slot) = self.slots[cell] {
            self.slots[cell] = Slot::Absent;
            self.cells.swap_remove(slot.into());
            if let Some(&moved) = self.cells.get(usize::from(slot)) {
                self.slots[moved] = Slot::At(slot);
            }
        }
    }

    pub(super) fn choose(&self, random: &mut Random) -> Option<Position> {
        self.cells.get(random.below(self.cells.len())).copied()
    }
}
