//! How long a snake can be and still come back out of each part of a maze.
//!
//! A *room* is a biconnected component of the circuit: no single cell cuts it in two. In the largest
//! room any apple is fair. A side room has a single way in, which the tail must have left before the
//! head comes back. So it, and the passage to it, bear apples only while it has two cells for each
//! joint of the snake.

use super::reach::Reach;
use crate::grid::Grid;
use crate::{Board, Direction, Position};

pub(super) const ANY_LENGTH: u16 = u16::MAX;

/// The longest snake that can fetch an apple from each cell; 0 off the circuit.
pub(super) fn longest_snakes(board: &Board, reach: &Reach) -> Grid<u16> {
    let mut longest = board.grid(0);
    let Some(anywhere) = board.positions().find(|&cell| reach.is_on_circuit(cell)) else {
        return longest;
    };
    // Side rooms must come out below the largest, so the second search starts inside that.
    let (_, centre) = search(board, reach, anywhere);
    let (room_cells, _) = search(board, reach, centre);
    for cell in board.positions() {
        let is_largest = room_cells[cell] == room_cells[centre];
        longest[cell] = if is_largest { ANY_LENGTH } else { room_cells[cell] / 2 };
    }
    longest
}

/// A cell on the path of the search.
struct Visit {
    cell: Position,
    /// How many of its four sides have been tried.
    sides_tried: usize,
    /// The least depth that a link from it, or from a cell below it, leads back to.
    low_depth: u16,
    /// The size of the largest room finished below it.
    largest_below: u16,
    /// Where it is among the cells whose room is not finished.
    open_index: usize,
}

/// Hopcroft and Tarjan's depth-first search. Gives each cell the size of the largest room that holds
/// it or lies beyond it as seen from `root`, and also returns a cell of the largest room of all.
fn search(board: &Board, reach: &Reach, root: Position) -> (Grid<u16>, Position) {
    let mut depths = board.grid(0);
    let mut room_cells = board.grid(0);
    let mut open = Vec::new();
    let mut largest = (0, root);
    depths[root] = 1;
    let mut path =
        vec![Visit { cell: root, sides_tried: 0, low_depth: 1, largest_below: 0, open_index: 0 }];
    while let Some(mut visit) = path.pop() {
        if let Some(&side) = Direction::ALL.get(visit.sides_tried) {
            visit.sides_tried += 1;
            let link = reach.link(board, visit.cell, side);
            let depth = depths[visit.cell] + 1;
            if let Some(seen) = link.filter(|&next| depths[next] > 0) {
                visit.low_depth = visit.low_depth.min(depths[seen]);
            }
            path.push(visit);
            if let Some(cell) = link.filter(|&next| depths[next] == 0) {
                depths[cell] = depth;
                let open_index = open.len();
                open.push(cell);
                path.push(Visit {
                    cell,
                    sides_tried: 0,
                    low_depth: depth,
                    largest_below: 0,
                    open_index,
                });
            }
        } else if let Some(parent) = path.last_mut() {
            if visit.low_depth >= depths[parent.cell] {
                // Nothing below leads past the parent, which therefore closes a room.
                let size = (open.len() - visit.open_index + 1) as u16;
                visit.largest_below = visit.largest_below.max(size);
                open.drain(visit.open_index..)
                    .for_each(|cell| room_cells[cell] = visit.largest_below);
                if size > largest.0 {
                    largest = (size, visit.cell);
                }
            }
            parent.low_depth = parent.low_depth.min(visit.low_depth);
            parent.largest_below = parent.largest_below.max(visit.largest_below);
        }
    }
    room_cells[root] = largest.0;
    (room_cells, largest.1)
}
