//! One game, step by step. The [`Field`] moves the snakes, and a module for each ruleset does the
//! rest: placing food, scoring, and saying when it is over.

mod arcade;
mod classic;
mod duel;
mod field;
mod free_cells;
mod maze;
mod units;

use std::time::Duration;

pub use arcade::{Arcade, Bonus};
use classic::Classic;
pub use duel::{Duel, RoundResult};
use field::Field;
pub(crate) use field::MAX_SNAKES;
use maze::Maze;
use units::BEATS_PER_STEP;

use crate::{Action, Board, Ending, Pace, Position, Ruleset, Snake};

/// The state that each ruleset keeps.
#[derive(Clone, Debug)]
enum Rules {
    Classic(Classic),
    Arcade(Arcade),
    Duel(Duel),
    Maze(Maze),
}

/// A board with one or two snakes on it, and their food.
#[derive(Clone, Debug)]
pub struct Game {
    ruleset: Ruleset,
    seed: u64,
    pace: Pace,
    field: Field,
    rules: Rules,
    ticks: u32,
    beats: u32,
    ending: Option<Ending>,
}

impl Game {
    /// A new game, in which `seed` decides the obstacles and the food.
    pub fn new(ruleset: impl Into<Ruleset>, seed: u64) -> Self {
        let ruleset = ruleset.into();
        let (rules, field, pace) = match &ruleset {
            &Ruleset::Classic(settings) => {
                let (classic, field) = Classic::start(settings, seed);
                (Rules::Classic(classic), field, settings.pace())
            }
            &Ruleset::Arcade(settings) => {
                let (arcade, field) = Arcade::start(settings, seed);
                (Rules::Arcade(arcade), field, settings.pace())
            }
            &Ruleset::Duel(settings) => {
                let (duel, field) = Duel::start(settings, seed);
                (Rules::Duel(duel), field, settings.pace())
            }
            Ruleset::Level(level) => {
                let (maze, field) = Maze::start(level, seed);
                (Rules::Maze(maze), field, level.pace())
            }
        };
        Self { ruleset, seed, pace, field, rules, ticks: 0, beats: 0, ending: None }
    }

    /// Plays one tick, in which the first snake takes `action` and moves one cell.
    ///
    /// It takes O(1) time, allocates nothing, and does nothing once the game is over.
    pub fn step(&mut self, action: impl Into<Action>) {
        self.step_all([action.into(), Action::Straight]);
    }

    /// Like [`step`](Self::step), with an action for each snake.
    pub fn step_all(&mut self, actions: [Action; MAX_SNAKES]) {
        if self.ending.is_some() {
            return;
        }
        let actions = self.effective(actions);
        let beats = self.next_step_beats();
        self.ticks = self.ticks.saturating_add(1);
        self.beats = self.beats.saturating_add(beats);
        for (snake, action) in self.field.snakes.iter_mut().zip(actions) {
            if let Action::Turn(direction) = action {
                snake.turn(direction);
            }
        }
        self.ending = match &mut self.rules {
            Rules::Classic(classic) => classic.step(&mut self.field, 1),
            Rules::Arcade(arcade) => arcade.step(&mut self.field, actions[0], beats),
            Rules::Duel(duel) => duel.step(&mut self.field),
            Rules::Maze(maze) => maze.step(&mut self.field, self.ticks),
        };
    }

    /// Ends the game as [`Ending::Quit`], unless it is already over.
    pub fn quit(&mut self) {
        self.ending.get_or_insert(Ending::Quit);
    }

    /// The rules that the game began with.
    pub fn ruleset(&self) -> &Ruleset {
        &self.ruleset
    }

    /// The seed that the game began with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The edges and tiles.
    pub fn board(&self) -> &Board {
        &self.field.board
    }

    /// The first snake, which outside a duel is the only one.
    pub fn snake(&self) -> &Snake {
        &self.field.snakes[0]
    }

    /// Every snake.
    pub fn snakes(&self) -> &[Snake] {
        &self.field.snakes
    }

    /// Where the apples are: a duel has two, and a game that is won has none.
    pub fn apples(&self) -> impl Iterator<Item = Position> + use<> {
        self.field.apples.into_iter().flatten()
    }

    /// The multiplier, bonus food and dash of an arcade game.
    pub fn arcade(&self) -> Option<&Arcade> {
        if let Rules::Arcade(arcade) = &self.rules { Some(arcade) } else { None }
    }

    /// The rounds of a duel.
    pub fn duel(&self) -> Option<&Duel> {
        if let Rules::Duel(duel) = &self.rules { Some(duel) } else { None }
    }

    /// On how many cells an apple could land.
    pub fn free_cells(&self) -> usize {
        self.field.free.len()
    }

    /// The first snake's points.
    pub fn score(&self) -> u32 {
        self.snake().score()
    }

    /// How many ticks have been played, counting the one of a crash.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// The game's own clock, on which a step takes three beats, and a dashing step one.
    pub fn beats(&self) -> u32 {
        self.beats
    }

    /// How many beats the next step takes.
    pub fn next_step_beats(&self) -> u32 {
        if self.arcade().is_some_and(Arcade::is_dashing) { 1 } else { BEATS_PER_STEP }
    }

    /// The time until the next tick. Outside a duel it shortens gently with each apple.
    pub fn tick_interval(&self) -> Duration {
        let apples = if self.duel().is_some() { 0 } else { self.snake().apples() };
        self.pace.interval(apples) * self.next_step_beats() / BEATS_PER_STEP
    }

    /// Why the game is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Whether a round of a duel is over, so that the next step only sets up another.
    pub fn is_between_rounds(&self) -> bool {
        self.ending.is_none() && self.duel().is_some_and(|duel| duel.round_result().is_some())
    }

    /// `actions`, with [`Action::Straight`] for each that would change nothing.
    pub(crate) fn effective(&self, actions: [Action; MAX_SNAKES]) -> [Action; MAX_SNAKES] {
        let is_running = self.ending.is_none() && !self.is_between_rounds();
        std::array::from_fn(|index| {
            let counts = self.snakes().get(index).is_some_and(|snake| match actions[index] {
                Action::Turn(direction) => direction.is_turn_from(snake.heading()),
                Action::Dash => self.arcade().is_some(),
                Action::Straight => false,
            });
            if is_running && counts { actions[index] } else { Action::Straight }
        })
    }
}
