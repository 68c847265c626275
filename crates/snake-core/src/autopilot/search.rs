//! Breadth-first search among cells that open as the tail leaves them.

use super::streets::{Cell, Streets};

/// The number of a step; the next one that the snake takes is 1.
pub(super) type Step = u32;

/// When a wall opens.
pub(super) const NEVER: Step = Step::MAX;

/// A search and its memory, which is used again for the next one.
#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    /// The first step on which each cell can be entered; [`NEVER`] once it has been reached.
    opens_at: Vec<Step>,
    /// Every cell reached so far, in order.
    visits: Vec<Visit>,
    /// How many of `visits` have had their exits tried.
    expanded: usize,
    work: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    pub(super) cell: Cell,
    pub(super) step: Step,
    /// The index of the visit that led here.
    parent: u16,
}

impl Search {
    /// Begins again, with the head on `cell` after `step`.
    pub(super) fn start(&mut self, opens_at: &[Step], cell: Cell, step: Step) {
        // Copying a cell costs about a thirtieth of visiting one.
        self.work += self.expanded + opens_at.len() / 32;
        self.opens_at.clear();
        self.opens_at.extend_from_slice(opens_at);
        self.opens_at[usize::from(cell)] = NEVER;
        self.visits.clear();
        self.visits.push(Visit { cell, step, parent: 0 });
        self.expanded = 0;
    }

    /// The nearest cell not yet returned, starting with the head's own.
    #[inline]
    pub(super) fn next(&mut self, streets: &Streets) -> Visit {
        // The module's documentation shows that every cell is reached, so callers always find what
        // they look for before the visits run out.
        let visit = self.visits[self.expanded];
        let step = visit.step + 1;
        let parent = self.expanded as u16;
        for cell in streets.exits(visit.cell) {
            let opens_at = &mut self.opens_at[usize::from(cell)];
            if *opens_at <= step {
                *opens_at = NEVER;
                self.visits.push(Visit { cell, step, parent });
            }
        }
        self.expanded += 1;
        visit
    }

    /// Appends the way to the cell returned last, leaving out the one that the search began on.
    pub(super) fn append_path(&self, route: &mut Vec<Cell>) {
        let start = route.len();
        let mut index = self.expanded - 1;
        while index > 0 {
            route.push(self.visits[index].cell);
            index = self.visits[index].parent.into();
        }
        route[start..].reverse();
    }

    /// The effort of all finished searches, in cells visited.
    pub(super) fn work(&self) -> usize {
        self.work
    }

    pub(super) fn reset_work(&mut self) {
        self.work = 0;
    }
}
