//! Arcade rules: classic play with a multiplier, bonus food and a dash.

use super::classic::Classic;
use super::field::Field;
use super::units::{BEATS_PER_STEP, POINTS_PER_APPLE};
use crate::random::{Random, Stream};
use crate::{Action, Ending, Position, Settings};

const DASH_STEPS: u32 = 6;
/// An apple is quick if it is eaten within its distance and this many steps, which are indexed by
/// the multiplier from 1. At the top there are none to spare, so any detour calls for a dash.
const SPARE_STEPS: [u32; Arcade::MAX_MULTIPLIER as usize] = [12, 9, 6, 3, 0];
const APPLES_PER_BONUS: u32 = 4;
/// Bonus food loses one apple's worth of points after each of these.
const FADE_STEPS: u32 = 9;

/// Food that gives points and no joint, and soon fades.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bonus {
    position: Position,
    beats_left: u32,
}

impl Bonus {
    /// What fresh bonus food is worth.
    pub const MAX_WORTH: u32 = 5;

    /// Where it is.
    pub fn position(self) -> Position {
        self.position
    }

    /// How many apples' points it gives now: from [`MAX_WORTH`](Self::MAX_WORTH) down to 1.
    pub fn worth(self) -> u32 {
        self.beats_left.div_ceil(FADE_STEPS * BEATS_PER_STEP)
    }
}

/// What an arcade game has beyond a classic one. Its timers run on [`Game::beats`](crate::Game::beats),
/// so a dash gains time.
#[derive(Clone, Debug)]
pub struct Arcade {
    classic: Classic,
    bonus_random: Random,
    bonus: Option<Bonus>,
    multiplier: u32,
    /// The beats in which this apple counts as quick, and how many of them are left.
    allowance: u32,
    beats_left: u32,
    dash_steps_left: u32,
}

impl Arcade {
    /// The highest multiplier.
    pub const MAX_MULTIPLIER: u32 = 5;

    pub(super) fn start(settings: Settings, seed: u64) -> (Self, Field) {
        let (classic, field) = Classic::start(settings, seed);
        let mut arcade = Self {
            classic,
            bonus_random: Random::for_stream(seed, Stream::Bonus),
            bonus: None,
            multiplier: 1,
            allowance: 0,
            beats_left: 0,
            dash_steps_left: 0,
        };
        arcade.time_apple(&field);
        (arcade, field)
    }

    /// What all points are multiplied by. A quick apple raises it, and a slow one puts it back to 1.
    pub fn multiplier(&self) -> u32 {
        self.multiplier
    }

    /// The share of its time that the apple has left to count as quick, from 1 down to 0.
    pub fn time_left(&self) -> f64 {
        f64::from(self.beats_left) / f64::from(self.allowance)
    }

    /// The bonus food, while there is some.
    pub fn bonus(&self) -> Option<Bonus> {
        self.bonus
    }

    /// Whether the next step takes one beat.
    pub fn is_dashing(&self) -> bool {
        self.dash_steps_left > 0
    }

    pub(super) fn step(&mut self, field: &mut Field, action: Action, beats: u32) -> Option<Ending> {
        self.dash_steps_left = match action {
            Action::Dash => DASH_STEPS,
            Action::Turn(_) => 0,
            Action::Straight => self.dash_steps_left.saturating_sub(1),
        };
        let is_quick = self.beats_left >= beats;
        self.beats_left = self.beats_left.saturating_sub(beats);
        if !is_quick {
            self.multiplier = 1;
        }

        let apples_before = field.snakes[0].apples();
        let ending = self.classic.step(field, self.multiplier);
        self.eat_or_fade_bonus(field, beats);
        let apples = field.snakes[0].apples();
        if apples > apples_before {
            self.multiplier = (self.multiplier + u32::from(is_quick)).min(Self::MAX_MULTIPLIER);
            self.time_apple(field);
            if apples.is_multiple_of(APPLES_PER_BONUS) && self.bonus.is_none() {
                let beats_left = Bonus::MAX_WORTH * FADE_STEPS * BEATS_PER_STEP;
                let place = field.free.choose(&mut self.bonus_random);
                self.bonus = place.map(|position| Bonus { position, beats_left });
            }
            // An apple's place is the classic one, so it is the bonus that gives way.
            self.bonus.take_if(|bonus| Some(bonus.position) == field.apples[0]);
        }
        ending
    }

    fn eat_or_fade_bonus(&mut self, field: &mut Field, beats: u32) {
        let snake = &mut field.snakes[0];
        if let Some(bonus) = self.bonus.take_if(|bonus| bonus.position == snake.head()) {
            snake.add_points(bonus.worth() * POINTS_PER_APPLE * self.multiplier);
        }
        self.bonus.take_if(|bonus| bonus.beats_left <= beats);
        if let Some(bonus) = &mut self.bonus {
            bonus.beats_left -= beats;
        }
    }

    fn time_apple(&mut self, field: &Field) {
        let head = field.snakes[0].head();
        let distance = field.apples[0].map_or(1, |apple| field.board.distance(head, apple));
        let steps = u32::from(distance) + SPARE_STEPS[self.multiplier as usize - 1];
        self.allowance = steps * BEATS_PER_STEP;
        self.beats_left = self.allowance;
    }
}
