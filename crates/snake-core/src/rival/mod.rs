//! The computer's snake in a duel.
//!
//! A rival's move depends on the game alone, so a match that was put aside goes on as it would have.
//! It makes at most twelve searches for a move, and each visits a limited number of cells, whatever
//! the size of the board.

mod territory;

use std::fmt;
use std::str::FromStr;

use territory::{Share, Survey};

use crate::random::{Random, Stream};
use crate::{BadValue, Direction, Game, Position};

/// What each joint that has no room costs. It outweighs any apple.
const CRAMPED: i32 = 1_000;
/// What is gained for each cell that the opponent has less than its length and [`SQUEEZE`].
const CUT_OFF: i32 = 30;
const SQUEEZE: usize = 15;
/// How many cells of territory gain 1.
const CELLS_PER_POINT: i32 = 4;
/// What the chance of a head-on crash costs: more than an apple, and less than being shut in.
const HEAD_ON: i32 = 900;
/// What each step to the apple costs.
const APPLE_STEP: i32 = 24;
/// How far away an apple counts as if the opponent gets there first.
const LOST_APPLE_STEPS: i32 = 30;
/// How far ahead of the opponent's head the hard rival aims to cross.
const AMBUSH_LEAD: usize = 3;
/// The room that a snake keeps beyond its length, for the next apples.
const MARGIN: usize = 6;
/// All the room that the easy rival looks for.
const EASY_ROOM: usize = 10;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rival {
    /// Heads for the nearest apple as the crow flies, looks a few cells ahead, and often dawdles.
    Easy,
    /// Finds the way to the nearest apple, keeps room for its whole body, and dawdles less.
    Normal,
    /// Weighs your replies, picks the apples that it can get first, and cuts you off.
    Hard,
}

impl Rival {
    /// All three, easiest first.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }

    /// The way that this rival goes next with the snake of that `index` in a duel.
    ///
    /// # Panics
    ///
    /// If `game` is not a duel.
    pub fn choose(self, game: &Game, index: usize) -> Direction {
        let mut survey = Survey::new(game);
        let moves = survey.moves(index);
        let replies = survey.moves(1 - index);
        let heeds_apples = !self.dawdles(game, index);
        let length = game.snakes()[index].grown_length();
        let mut value = |target: Position| {
            let head_on = HEAD_ON * i32::from(replies.iter().any(|&(_, reply)| reply == target));
            let others = replies.iter().map(|&(_, reply)| reply).filter(|&reply| reply != target);
            let (room, needed, gain) = match self {
                Self::Easy => {
                    let steps = crow_steps(game, target);
                    (survey.alone(target, EASY_ROOM).cells, EASY_ROOM, -APPLE_STEP * steps)
                }
                Self::Normal => {
                    let share = survey.alone(target, territory::HORIZON);
                    let steps =
                        share.apple_steps.unwrap_or(LOST_APPLE_STEPS + crow_steps(game, target));
                    let rooms = others.map(|reply| survey.together([target, reply])[0].cells);
                    (rooms.min().unwrap_or(share.cells), length + MARGIN, -APPLE_STEP * steps)
                }
                Self::Hard => {
                    let room = survey.alone(target, length).cells;
                    let outcomes = others.map(|reply| {
                        contest(game, index, target, survey.together([target, reply]))
                    });
                    // With no other reply the opponent crashes, into us if it can.
                    (room, length, outcomes.min().unwrap_or(0))
                }
            };
            gain * i32::from(heeds_apples) - CRAMPED * shortfall(room, needed) - head_on
        };
        // Reversed, so that among equals straight on wins.
        let best = moves.into_iter().rev().max_by_key(|&(_, target)| value(target));
        best.map_or(game.snakes()[index].heading(), |(direction, _)| direction)
    }

    /// Whether it forgets about apples for these few ticks, which is what lets a person outrun it.
    fn dawdles(self, game: &Game, index: usize) -> bool {
        let percent = match self {
            Self::Easy => 60,
            Self::Normal => 38,
            Self::Hard => 0,
        };
        let moment = u64::from(game.ticks() / 3) * 2 + index as u64;
        Random::for_stream(game.seed() ^ (moment << 24), Stream::Rival).below(100) < percent
    }
}

/// What the two `shares` of the board are worth to the snake that has the first, and is on `target`.
fn contest(game: &Game, index: usize, target: Position, [ours, theirs]: [Share; 2]) -> i32 {
    let [length, other_length] =
        [index, 1 - index].map(|index| game.snakes()[index].grown_length());
    let to_ambush = i32::from(game.board().distance(target, ambush(game, 1 - index)));
    // With no apple to be had, and whenever the opponent is near and hemmed in, it crosses its path.
    let steps = match (ours.apple_steps, theirs.apple_steps) {
        (Some(steps), _) => steps,
        (None, Some(_)) => LOST_APPLE_STEPS + to_ambush / 2,
        // On a large board the apples may all lie beyond the horizon.
        (None, None) => LOST_APPLE_STEPS + crow_steps(game, target),
    };
    let steps = if is_hemmed_in(game, 1 - index) { steps.min(to_ambush) } else { steps };
    (ours.cells as i32 - theirs.cells as i32) / CELLS_PER_POINT - APPLE_STEP * steps
        + APPLE_STEP / 3 * theirs.apple_steps.unwrap_or(LOST_APPLE_STEPS)
        - CRAMPED * shortfall(ours.cells, length + MARGIN)
        + CUT_OFF * shortfall(theirs.cells, other_length + SQUEEZE)
}

/// The cell a few steps ahead of the snake of that `index`.
fn ambush(game: &Game, index: usize) -> Position {
    let snake = &game.snakes()[index];
    let ahead =
        std::iter::successors(Some(snake.head()), |&cell| game.board().exit(cell, snake.heading()));
    ahead.take(AMBUSH_LEAD + 1).last().unwrap_or(snake.head())
}

/// Whether the snake of that `index` runs along a wall or an obstacle.
fn is_hemmed_in(game: &Game, index: usize) -> bool {
    let snake = &game.snakes()[index];
    snake.heading().onward().into_iter().any(|way| game.board().exit(snake.head(), way).is_none())
}

fn shortfall(room: usize, needed: usize) -> i32 {
    needed.saturating_sub(room) as i32
}

/// The steps to the nearest apple if nothing were in the way.
fn crow_steps(game: &Game, from: Position) -> i32 {
    game.apples().map(|apple| game.board().distance(from, apple)).min().map_or(0, i32::from)
}

impl FromStr for Rival {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let named = Self::ALL.into_iter().find(|rival| rival.name().eq_ignore_ascii_case(text));
        named.ok_or_else(|| BadValue::new("easy, normal or hard", text))
    }
}

impl fmt::Display for Rival {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
