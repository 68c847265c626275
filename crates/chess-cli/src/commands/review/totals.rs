//! The totals that end a review of several games.

use std::collections::BTreeMap;

use chess_app::words;
use chess_study::statistics::{Record, Totals};

use super::game::ReviewedGame;

/// Totals by the player's name.
pub(super) struct Players {
    totals: BTreeMap<String, Totals>,
    /// Every side that is reviewed is one player's, however a game spells the name.
    is_one_player: bool,
}

impl Players {
    pub(super) fn new(is_one_player: bool) -> Self {
        Self { totals: BTreeMap::new(), is_one_player }
    }

    pub(super) fn add(&mut self, game: &ReviewedGame) {
        for &side in &game.sides {
            let name = match self.totals.keys().next() {
                Some(first) if self.is_one_player => first.clone(),
                _ => words::player(&game.tree.tags, side),
            };
            let record = Record::of_review(&game.review, &game.tree.tags, side);
            self.totals.entry(name).or_default().add(&record);
        }
    }

    /// Everyone who has made a move.
    pub(super) fn all(&self) -> Vec<(&str, &Totals)> {
        let players = self.totals.iter().map(|(name, totals)| (name.as_str(), totals));
        players.filter(|(_, totals)| totals.reviewed() > 0).collect()
    }

    /// The player whose games these seem to be, or the two of a match; otherwise nobody.
    pub(super) fn most_frequent(&self) -> Vec<(&str, &Totals)> {
        let mut players = self.all();
        let most = players.iter().map(|(_, totals)| totals.reviewed()).max().unwrap_or(0);
        players.retain(|(_, totals)| totals.reviewed() == most);
        if most > 1 && players.len() <= 2 { players } else { Vec::new() }
    }
}
