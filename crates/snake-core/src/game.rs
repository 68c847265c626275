//! One game, step by step.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::free_cells::FreeCells;
use crate::random::Random;
use crate::{BadValue, Board, Direction, Position, Settings, Snake, obstacles};

const POINTS_PER_APPLE: u32 = 10;

/// Why a game is over. As text: `wall`, `obstacle`, `itself`, `won` or `quit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The snake ran into the edge of the board.
    Wall,
    /// The snake ran into an obstacle.
    Obstacle,
    /// The snake ran into its own body.
    Itself,
    /// The snake fills every free cell.
    Won,
    /// The player stopped.
    Quit,
}

impl Ending {
    /// Whether the snake ran into something, which is then straight ahead of it.
    pub fn is_crash(self) -> bool {
        matches!(self, Self::Wall | Self::Obstacle | Self::Itself)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Wall => "wall",
            Self::Obstacle => "obstacle",
            Self::Itself => "itself",
            Self::Won => "won",
            Self::Quit => "quit",
        })
    }
}

impl FromStr for Ending {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        [Self::Wall, Self::Obstacle, Self::Itself, Self::Won, Self::Quit]
            .into_iter()
            .find(|ending| ending.to_string() == text)
            .ok_or_else(|| BadValue::new("wall, obstacle, itself, won or quit", text))
    }
}

/// A board with a snake and an apple on it.
#[derive(Clone, Debug)]
pub struct Game {
    settings: Settings,
    seed: u64,
    board: Board,
    snake: Snake,
    free: FreeCells,
    apple: Option<Position>,
    random: Random,
    ticks: u32,
    ending: Option<Ending>,
}

impl Game {
    /// A new game, in which `seed` decides the obstacles and the apples.
    pub fn new(settings: Settings, seed: u64) -> Self {
        let size = settings.size();
        let mut random = Random::new(seed);
        let snake = Snake::new(size);
        let board = Board::new(settings, obstacles::generate(settings, &snake, &mut random));
        let is_free = |cell: &Position| !board.is_obstacle(*cell) && !snake.joints().contains(cell);
        let free = FreeCells::new(size, size.positions().filter(is_free));
        let apple = free.choose(&mut random);
        Self { settings, seed, board, snake, free, apple, random, ticks: 0, ending: None }
    }

    /// Plays one tick: the snake faces `direction`, unless that is backwards, and moves one cell.
    ///
    /// It takes O(1) time, allocates nothing, and does nothing once the game is over.
    pub fn step(&mut self, direction: Direction) {
        if self.ending.is_none() {
            self.ticks = self.ticks.saturating_add(1);
            self.snake.turn(direction);
            self.ending = self.advance();
        }
    }

    /// Ends the game as [`Ending::Quit`], unless it is already over.
    pub fn quit(&mut self) {
        self.ending.get_or_insert(Ending::Quit);
    }

    /// The settings that the game began with.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The seed that the game began with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The edges and obstacles.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The snake.
    pub fn snake(&self) -> &Snake {
        &self.snake
    }

    /// Where the apple is; a full board has none.
    pub fn apple(&self) -> Option<Position> {
        self.apple
    }

    /// How many cells the snake has yet to fill.
    pub fn free_cells(&self) -> usize {
        self.free.len()
    }

    /// Ten points for each apple eaten.
    pub fn score(&self) -> u32 {
        self.apples_eaten() * POINTS_PER_APPLE
    }

    /// How many ticks have been played, counting the one of a crash.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// The time until the next tick, which shortens gently as the snake grows.
    pub fn tick_interval(&self) -> Duration {
        self.settings.pace().interval(self.apples_eaten())
    }

    /// Why the game is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    fn apples_eaten(&self) -> u32 {
        (self.snake.length() - Snake::START_LENGTH) as u32
    }

    fn advance(&mut self) -> Option<Ending> {
        let Some(target) = self.board.neighbour(self.snake.head(), self.snake.heading()) else {
            return Some(Ending::Wall);
        };
        if Some(target) == self.apple {
            self.free.remove(target);
            self.snake.grow_to(target);
            self.apple = self.free.choose(&mut self.random);
            return self.apple.is_none().then_some(Ending::Won);
        }
        // The tail leaves its cell in the same tick, so the head may follow it closely.
        let tail = self.snake.tail();
        if target != tail && !self.free.contains(target) {
            let is_obstacle = self.board.is_obstacle(target);
            return Some(if is_obstacle { Ending::Obstacle } else { Ending::Itself });
        }
        self.free.insert(tail);
        self.free.remove(target);
        self.snake.move_to(target);
        None
    }
}
