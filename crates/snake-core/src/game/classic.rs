//! Classic rules: one apple after another, until the board is full.

use std::sync::Arc;

use super::field::Field;
use super::units::POINTS_PER_APPLE;
use crate::random::Random;
use crate::start::Start;
use crate::{Board, Ending, Settings, Tile, obstacles};

/// What a classic game keeps besides its [`Field`].
#[derive(Clone, Debug)]
pub(super) struct Classic {
    /// It places the obstacles and then each apple, and must never be asked for anything else.
    random: Random,
}

impl Classic {
    /// Places the snake, the obstacles and the first apple.
    pub(super) fn start(settings: Settings, seed: u64) -> (Self, Field) {
        let mut random = Random::new(seed);
        let start = Start::classic(settings.size());
        let obstacles = obstacles::generate(settings, &start, &mut random);
        let board = Arc::new(Board::with_obstacles(settings, obstacles));
        let mut field =
            Field::new(Arc::clone(&board), &[start], |cell| board.tile(cell) == Tile::Floor);
        field.apples[0] = field.free.choose(&mut random);
        (Self { random }, field)
    }

    /// Moves the snake, and says how the game has ended, if it has.
    /// An apple gives `multiplier` times its usual points.
    pub(super) fn step(&mut self, field: &mut Field, multiplier: u32) -> Option<Ending> {
        let Some([has_eaten, _]) = field.advance(1) else {
            return field.snakes[0].crash().map(Ending::Crash);
        };
        if has_eaten {
            field.snakes[0].add_points(POINTS_PER_APPLE * multiplier);
            field.apples[0] = field.free.choose(&mut self.random);
        }
        let is_full = field.apples[0].is_none();
        if is_full { Some(Ending::Won) } else { None }
    }
}
