//! The rules of a level: its apples come in an order that does not depend on the player's route, so
//! that the steps of two attempts compare.

use std::sync::Arc;

use super::field::Field;
use super::units::POINTS_PER_APPLE;
use crate::random::Random;
use crate::{Ending, Level, Position};

/// Clearing a level adds this for each apple, less a point for each step.
const CLEARING_POINTS_PER_APPLE: u32 = 100;

#[derive(Clone, Debug)]
pub(super) struct Maze {
    level: Level,
    /// The places of the apples, in order; after the last comes the first again.
    order: Arc<[Position]>,
    /// For an apple whose places are all taken.
    random: Random,
}

impl Maze {
    pub(super) fn start(level: &Level, seed: u64) -> (Self, Field) {
        let (order, random) = level.apple_order(seed);
        let starts = [level.start().clone()];
        let mut field = Field::new(level.shared_board(), &starts, |cell| level.is_roomy(cell));
        let mut maze = Self { level: level.clone(), order: order.into(), random };
        maze.place_apple(&mut field);
        (maze, field)
    }

    pub(super) fn step(&mut self, field: &mut Field, ticks: u32) -> Option<Ending> {
        let Some([has_eaten, _]) = field.advance(self.level.growth()) else {
            return field.snakes[0].crash().map(Ending::Crash);
        };
        if has_eaten {
            let snake = &mut field.snakes[0];
            snake.add_points(POINTS_PER_APPLE);
            if Some(snake.apples()) == self.level.target() {
                snake
                    .add_points((CLEARING_POINTS_PER_APPLE * snake.apples()).saturating_sub(ticks));
                return Some(Ending::Won);
            }
            self.place_apple(field);
        }
        let is_full = field.apples[0].is_none();
        if is_full { Some(Ending::Won) } else { None }
    }

    fn place_apple(&mut self, field: &mut Field) {
        let snake = &field.snakes[0];
        let length = snake.grown_length() + self.level.growth() as usize;
        let mut places =
            (snake.apples() as usize..).map(|next| self.order[next % self.order.len()]);
        let planned = (places.by_ref().take(Level::PLACES_TRIED))
            .find(|&cell| !field.is_occupied(cell) && self.level.has_room(cell, length));
        field.apples[0] = planned.or_else(|| field.free.choose(&mut self.random));
    }
}
