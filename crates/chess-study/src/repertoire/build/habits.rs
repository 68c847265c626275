//! What a player and their opponents play in each position of the opening.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use chess_core::pgn::GameText;
use chess_core::{Color, GameResult, Move, MoveKind, Position};

use crate::statistics::{GameOutcome, Tally};

/// How far into a game habits are looked for.
const MAX_PLIES: usize = 24;

/// A move in this many games is no accident.
pub(super) const REPEATED: usize = 2;

/// The first moves of one game from the usual start, and how it ended.
#[derive(Clone, Debug)]
pub struct OpeningMoves {
    moves: Vec<Move>,
    result: GameResult,
}

impl OpeningMoves {
    /// Those of `game`, up to any fault or pass; `None` if it has none, or starts elsewhere.
    pub fn of(game: &GameText, result: GameResult) -> Option<Self> {
        let mut line = game.main_line().ok()?;
        if !line.position().repeats(&Position::start()) {
            return None;
        }
        let mut moves = Vec::new();
        while moves.len() < MAX_PLIES
            && let Ok(Some(played)) = line.next_move()
            && played.kind() != MoveKind::Pass
        {
            moves.push(played);
        }
        (!moves.is_empty()).then_some(Self { moves, result })
    }
}

/// One move of one position, over all games.
#[derive(Clone, Copy, Debug)]
pub(super) struct Habit {
    pub(super) played: Move,
    pub(super) games: usize,
    /// Of the finished ones, from the player's side.
    pub(super) tally: Tally,
}

/// The moves of one player's games with one colour, by position.
#[derive(Clone, Debug)]
pub struct Habits {
    pub(super) side: Color,
    moves: HashMap<u64, Vec<Habit>>,
}

impl Habits {
    /// Counts the `games` that were played as `side`, which come newest first.
    pub fn new(side: Color, games: &[OpeningMoves]) -> Self {
        let mut moves: HashMap<u64, Vec<Habit>> = HashMap::new();
        for game in games {
            let mut position = Position::start();
            let mut seen = HashSet::new();
            for &played in &game.moves {
                if seen.insert(position.key()) {
                    let habits = moves.entry(position.key()).or_default();
                    count(habits, played, GameOutcome::of(game.result, side));
                }
                position = position.after(played);
            }
        }
        for habits in moves.values_mut() {
            habits.sort_by_key(|habit| Reverse(habit.games));
        }
        Self { side, moves }
    }

    /// The moves of `position`: the commonest first, and of equals the latest.
    pub(super) fn at(&self, position: &Position) -> &[Habit] {
        self.moves.get(&position.key()).map_or(&[], Vec::as_slice)
    }

    /// In how many games a move was made in `position`.
    pub(super) fn games_at(&self, position: &Position) -> usize {
        self.at(position).iter().map(|habit| habit.games).sum()
    }
}

fn count(habits: &mut Vec<Habit>, played: Move, outcome: Option<GameOutcome>) {
    let index = habits.iter().position(|habit| habit.played == played).unwrap_or_else(|| {
        habits.push(Habit { played, games: 0, tally: Tally::default() });
        habits.len() - 1
    });
    habits[index].games += 1;
    if let Some(outcome) = outcome {
        habits[index].tally.count(outcome);
    }
}
