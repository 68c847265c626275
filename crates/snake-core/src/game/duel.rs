//! Duel rules: two snakes, and rounds until one has won three.
//!
//! The start is fair because it is symmetric: turning the board half round swaps the snakes, swaps
//! the two apples and leaves the obstacles where they are.

use std::sync::Arc;

use super::field::Field;
use super::units::POINTS_PER_APPLE;
use crate::random::{Random, Stream};
use crate::start::Start;
use crate::{Board, Ending, Settings, Tile, obstacles};

/// Long snakes are what make room scarce, and cutting off possible.
const GROWTH_PER_APPLE: u32 = 3;
const POINTS_PER_ROUND: u32 = 100;
const POINTS_PER_MATCH: u32 = 500;

/// How a round came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundResult {
    /// The snake with this index outlived the other, or was first to the apples.
    Winner(usize),
    /// Both crashed on one tick, as they do head-on, or both ate their last apple.
    Draw,
}

/// The state of a match.
#[derive(Clone, Debug)]
pub struct Duel {
    starts: [Start; 2],
    random: Random,
    round: u32,
    wins: [u32; 2],
    result: Option<RoundResult>,
}

impl Duel {
    /// How many rounds win the match.
    pub const ROUNDS_TO_WIN: u32 = 3;
    /// How many apples win a round in which nobody crashes.
    pub const APPLES_TO_WIN: u32 = 12;

    pub(super) fn start(settings: Settings, seed: u64) -> (Self, Field) {
        let size = settings.size();
        let mut random = Random::for_stream(seed, Stream::Duel);
        let first = Start::along_row(size.width() / 8 * 2 - 2, size.height() / 4);
        let obstacles = obstacles::generate_symmetric(settings, &first, &mut random);
        let board = Arc::new(Board::with_obstacles(settings, obstacles));
        let joints = first.joints.iter().map(|&joint| board.opposite(joint)).collect();
        let second = Start { joints, heading: first.heading.opposite() };

        let starts = [first, second];
        let mut field =
            Field::new(Arc::clone(&board), &starts, |cell| board.tile(cell) == Tile::Floor);
        let mut duel = Self { starts, random, round: 1, wins: [0; 2], result: None };
        duel.place_first_apples(&mut field);
        (duel, field)
    }

    /// The number of the round, from 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// How many rounds each snake has won.
    pub fn wins(&self) -> [u32; 2] {
        self.wins
    }

    /// How the round came out, once it is over. The next step then only sets up another.
    pub fn round_result(&self) -> Option<RoundResult> {
        self.result
    }

    pub(super) fn step(&mut self, field: &mut Field) -> Option<Ending> {
        if self.result.take().is_some() {
            self.round = self.round.saturating_add(1);
            field.reset(&self.starts);
            self.place_first_apples(field);
            return None;
        }
        let has_won = match field.advance(GROWTH_PER_APPLE) {
            None => [1, 0].map(|other| field.snakes[other].crash().is_some()),
            Some(has_eaten) => {
                for (snake, has_eaten) in field.snakes.iter_mut().zip(has_eaten) {
                    snake.add_points(POINTS_PER_APPLE * u32::from(has_eaten));
                }
                self.replace_apples(field);
                [0, 1].map(|index| field.snakes[index].apples() == Self::APPLES_TO_WIN)
            }
        };
        match has_won {
            [false, false] => None,
            [true, true] => {
                self.result = Some(RoundResult::Draw);
                None
            }
            [true, false] => self.award_round(field, 0),
            [false, true] => self.award_round(field, 1),
        }
    }

    fn award_round(&mut self, field: &mut Field, winner: usize) -> Option<Ending> {
        self.result = Some(RoundResult::Winner(winner));
        self.wins[winner] += 1;
        field.snakes[winner].add_points(POINTS_PER_ROUND);
        if self.wins[winner] < Self::ROUNDS_TO_WIN {
            return None;
        }
        field.snakes[winner].add_points(POINTS_PER_MATCH);
        Some(if winner == 0 { Ending::Won } else { Ending::Lost })
    }

    fn place_first_apples(&mut self, field: &mut Field) {
        let first = field.free.choose(&mut self.random);
        field.apples = [first, first.map(|cell| field.board.opposite(cell))];
        for apple in field.apples.into_iter().flatten() {
            debug_assert!(field.free.contains(apple), "the free cells are symmetric");
            field.free.remove(apple);
        }
    }

    /// An apple's cell leaves the free ones, so that the other apple cannot land there.
    fn replace_apples(&mut self, field: &mut Field) {
        for apple in field.apples.iter_mut().filter(|apple| apple.is_none()) {
            *apple = field.free.choose(&mut self.random);
            if let Some(cell) = *apple {
                field.free.remove(cell);
            }
        }
    }
}
