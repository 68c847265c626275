//! Where in a maze a snake can go, and where it can keep going.
//!
//! A snake cannot reverse, so what it can do next depends on its cell and its heading: its *state*.
//! It can come back to the states of one strongly connected component for ever, and the largest
//! component that it can reach is the maze's *circuit*. Dead ends, sealed rooms, and rooms behind a
//! one-way tile with no way out, all lie off the circuit.

use std::ops::{Index, IndexMut};

use crate::grid::Grid;
use crate::start::Start;
use crate::{Board, Direction, Position};

type State = (Position, Direction);

/// A value for each state.
struct ByState<T>(Grid<[T; 4]>);

impl<T> Index<State> for ByState<T> {
    type Output = T;

    fn index(&self, (cell, heading): State) -> &T {
        &self.0[cell][heading as usize]
    }
}

impl<T> IndexMut<State> for ByState<T> {
    fn index_mut(&mut self, (cell, heading): State) -> &mut T {
        &mut self.0[cell][heading as usize]
    }
}

pub(super) struct Reach {
    is_reached: ByState<bool>,
    is_on_circuit: ByState<bool>,
}

impl Reach {
    /// Kosaraju's algorithm. `None` if every way from `start` is a dead end.
    pub(super) fn explore(board: &Board, start: &Start) -> Option<Self> {
        let (is_reached, finished) = depth_first(board, (start.head(), start.heading));
        let mut is_assigned = ByState(board.grid([false; 4]));
        let mut circuit = Vec::new();
        let mut component = Vec::new();
        for &root in finished.iter().rev() {
            if std::mem::replace(&mut is_assigned[root], true) {
                continue;
            }
            component.clear();
            component.push(root);
            let mut next = 0;
            while let Some(&state) = component.get(next) {
                for earlier in predecessors(board, state).filter(|&earlier| is_reached[earlier]) {
                    if !std::mem::replace(&mut is_assigned[earlier], true) {
                        component.push(earlier);
                    }
                }
                next += 1;
            }
            if component.len() > circuit.len() {
                std::mem::swap(&mut circuit, &mut component);
            }
        }
        let mut is_on_circuit = ByState(board.grid([false; 4]));
        for &state in &circuit {
            is_on_circuit[state] = true;
        }
        if circuit.len() <= 1 {
            return None;
        }
        Some(Self { is_reached, is_on_circuit })
    }

    /// Whether a snake can get to `cell` at all.
    pub(super) fn enters(&self, cell: Position) -> bool {
        self.is_reached.0[cell].contains(&true)
    }

    pub(super) fn is_on_circuit(&self, cell: Position) -> bool {
        self.is_on_circuit.0[cell].contains(&true)
    }

    /// The neighbour of `cell` in `direction`, if the circuit passes between the two either way.
    pub(super) fn link(
        &self,
        board: &Board,
        cell: Position,
        direction: Direction,
    ) -> Option<Position> {
        board.neighbour(cell, direction).filter(|&next| {
            let is_used = self.is_on_circuit[(next, direction)]
                || self.is_on_circuit[(cell, direction.opposite())];
            is_used && self.is_on_circuit(next)
        })
    }
}

/// The states that `start` leads to, and the order in which the search finished with them.
fn depth_first(board: &Board, start: State) -> (ByState<bool>, Vec<State>) {
    let mut is_reached = ByState(board.grid([false; 4]));
    let mut finished = Vec::new();
    is_reached[start] = true;
    let mut path = vec![start];
    while let Some(&(cell, heading)) = path.last() {
        let mut onward =
            heading.onward().into_iter().filter_map(|way| Some((board.exit(cell, way)?, way)));
        match onward.find(|&next| !is_reached[next]) {
            Some(next) => {
                is_reached[next] = true;
                path.push(next);
            }
            None => finished.extend(path.pop()),
        }
    }
    (is_reached, finished)
}

fn predecessors(board: &Board, (cell, heading): State) -> impl Iterator<Item = State> {
    let behind = board.neighbour(cell, heading.opposite());
    behind.into_iter().flat_map(move |behind| heading.onward().map(|earlier| (behind, earlier)))
}
