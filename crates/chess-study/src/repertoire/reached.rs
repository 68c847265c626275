//! How often a player's games come to each position.

use std::collections::HashMap;

use chess_core::Position;
use chess_core::pgn::GameText;

/// How far into a game positions are counted.
const MAX_PLIES: usize = 60;

/// For each early position, how many games came to it.
#[derive(Clone, Debug, Default)]
pub struct Reached(HashMap<u64, u32>);

/// The early positions of one game, each once. Making it is the slow part of counting.
#[derive(Clone, Debug)]
pub struct EarlyPositions(Vec<u64>);

impl EarlyPositions {
    /// Those of the main line of `game`, up to any fault; `None` if it has no start position.
    pub fn of(game: &GameText) -> Option<Self> {
        let mut line = game.main_line().ok()?;
        let mut keys = vec![line.position().key()];
        while line.plies() < MAX_PLIES && matches!(line.next_move(), Ok(Some(_))) {
            keys.push(line.position().key());
        }
        keys.sort_unstable();
        keys.dedup();
        Some(Self(keys))
    }
}

impl Reached {
    /// How many games came to `position`.
    pub fn games(&self, position: &Position) -> u32 {
        self.0.get(&position.key()).copied().unwrap_or(0)
    }
}

impl FromIterator<EarlyPositions> for Reached {
    fn from_iter<I: IntoIterator<Item = EarlyPositions>>(games: I) -> Self {
        let mut counts = HashMap::new();
        for key in games.into_iter().flat_map(|game| game.0) {
            *counts.entry(key).or_default() += 1;
        }
        Self(counts)
    }
}
