//! Snakes and apples on a board: the moving, eating and crashing that every ruleset has.

use std::sync::Arc;

use super::free_cells::FreeCells;
use crate::grid::Grid;
use crate::start::Start;
use crate::{Board, Crash, Position, Snake};

/// The most snakes, and the most apples, on one board.
pub(crate) const MAX_SNAKES: usize = 2;

/// All that is on the board.
#[derive(Clone, Debug)]
pub(super) struct Field {
    /// The edges and obstacles, which never change.
    pub(super) board: Arc<Board>,
    /// One snake, or two in a duel.
    pub(super) snakes: Vec<Snake>,
    /// Where the apples are.
    pub(super) apples: [Option<Position>; MAX_SNAKES],
    /// The cells on which the next apple could land.
    pub(super) free: FreeCells,
    /// Which snake is on each cell. It is built from their lists, to find a crash without a walk.
    occupant: Grid<Option<u8>>,
}

impl Field {
    /// A field with no apple yet. One may land at random on the cells that `bears_apples` picks.
    pub(super) fn new(
        board: Arc<Board>,
        starts: &[Start],
        bears_apples: impl Fn(Position) -> bool,
    ) -> Self {
        let occupant = board.grid(None);
        let free = FreeCells::new(&board, bears_apples);
        let snakes = starts.iter().map(|start| Snake::new(start, occupant.area())).collect();
        let mut field = Self { board, snakes, apples: [None; MAX_SNAKES], free, occupant };
        field.occupy_starts(starts);
        for cell in field.board.positions().filter(|&cell| field.occupant[cell].is_none()) {
            field.free.insert(cell);
        }
        field
    }

    /// Whether a snake lies on `cell`.
    pub(super) fn is_occupied(&self, cell: Position) -> bool {
        self.occupant[cell].is_some()
    }

    /// Takes off the apples, and puts the snakes back. Each joint removed was added by a step, so
    /// the cost is O(1) for each step played.
    pub(super) fn reset(&mut self, starts: &[Start]) {
        let apples = std::mem::take(&mut self.apples).into_iter().flatten();
        for cell in self.snakes.iter().flat_map(Snake::joints).copied().chain(apples) {
            self.occupant[cell] = None;
            self.free.insert(cell);
        }
        for (snake, start) in self.snakes.iter_mut().zip(starts) {
            snake.return_to(start);
        }
        self.occupy_starts(starts);
    }

    /// Moves every snake one cell at the same instant, and says which of them ate. An apple adds
    /// `growth` joints and is not replaced. If any snake crashes, none moves.
    pub(super) fn advance(&mut self, growth: u32) -> Option<[bool; MAX_SNAKES]> {
        let mut targets = [None; MAX_SNAKES];
        for (target, snake) in targets.iter_mut().zip(&self.snakes) {
            *target = self.board.neighbour(snake.head(), snake.heading());
        }
        for index in 0..self.snakes.len() {
            let crash = self.crash_of(index, targets);
            self.snakes[index].set_crash(crash);
        }
        if self.snakes.iter().any(|snake| snake.crash().is_some()) {
            return None;
        }

        let mut has_eaten = [false; MAX_SNAKES];
        for (index, target) in targets.into_iter().flatten().enumerate() {
            if let Some(apple) = self.apples.iter_mut().find(|apple| **apple == Some(target)) {
                *apple = None;
                has_eaten[index] = true;
                self.snakes[index].eat(growth);
            }
            if let Some(vacated) = self.snakes[index].advance(target) {
                self.occupant[vacated] = None;
                self.free.insert(vacated);
            }
        }
        // Heads come after all the tails, since one may take the cell that another has just left.
        for (index, target) in targets.into_iter().flatten().enumerate() {
            self.occupy(target, index);
        }
        Some(has_eaten)
    }

    /// What the snake at `index` runs into, if each head goes to its target. `None` as a target is
    /// beyond the edge.
    fn crash_of(&self, index: usize, targets: [Option<Position>; MAX_SNAKES]) -> Option<Crash> {
        let Some(target) = targets[index] else { return Some(Crash::Wall) };
        if !self.board.admits(target, self.snakes[index].heading()) {
            return Some(Crash::Obstacle);
        }
        if targets[0] == targets[1] {
            return Some(Crash::Opponent);
        }
        let owner = usize::from(self.occupant[target]?);
        let snake = &self.snakes[owner];
        let is_about_to_eat = targets[owner].is_some() && self.apples.contains(&targets[owner]);
        let grows = snake.grown_length() > snake.length() || is_about_to_eat;
        // A tail leaves its cell in the same tick, so a head may follow it closely.
        let is_leaving = target == snake.tail() && !grows;
        if is_leaving {
            return None;
        }
        Some(if owner == index { Crash::Itself } else { Crash::Opponent })
    }

    /// Marks the cells on which the snakes start.
    fn occupy_starts(&mut self, starts: &[Start]) {
        for (index, start) in starts.iter().enumerate() {
            for &joint in &start.joints {
                self.occupy(joint, index);
            }
        }
    }

    /// Marks `cell` as taken by the snake at `index`.
    fn occupy(&mut self, cell: Position, index: usize) {
        self.occupant[cell] = Some(index as u8);
        self.free.remove(cell);
    }
}
