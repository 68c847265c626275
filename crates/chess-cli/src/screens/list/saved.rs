//! The saved games, as a list to pick from.

use anyhow::Result;

use super::{Row, Shelf};
use crate::input::games::{Games, Reading};
use crate::screens::Destination;
use crate::storage::library::{self, SavedGame};

/// An unfinished game goes on, and a finished one is replayed.
pub(crate) struct SavedGames {
    games: Vec<SavedGame>,
    rows: Vec<Row>,
}

impl SavedGames {
    pub(crate) fn read() -> Self {
        let games: Vec<SavedGame> = library::saved_games().collect();
        let rows = (1..)
            .zip(&games)
            .map(|(number, game)| Row::new(number, &game.tags, &game.length()))
            .collect();
        Self { games, rows }
    }
}

impl Shelf for SavedGames {
    const DETAIL: &str = "Length";

    fn rows(&self) -> &[Row] {
        &self.rows
    }

    fn open(&self, index: usize) -> Result<Destination> {
        let game = &self.games[index];
        let mut file = Games::open(&game.path)?;
        let reading = Reading::new(&file.find(1)?, &file.name)?;
        if game.is_unfinished() && reading.fault.is_none() {
            Ok(Destination::SavedGame(game.path.clone()))
        } else {
            Ok(Destination::Replay(Box::new(reading)))
        }
    }

    fn refresh(&mut self) {
        *self = Self::read();
    }
}
