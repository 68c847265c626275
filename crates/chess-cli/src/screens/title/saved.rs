//! The saved games, as a list to pick from.

use anyhow::Result;

use crate::input::games::{Games, Reading};
use crate::screens::analysis::Viewer;
use crate::screens::{Context, Row, Screen, Shelf};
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

    fn open(&self, index: usize, context: &Context) -> Result<Box<dyn Screen>> {
        let game = &self.games[index];
        let mut file = Games::open(&game.path)?;
        let reading = Reading::new(&file.find(1)?, &file.name)?;
        if game.is_unfinished() && reading.fault.is_none() {
            crate::commands::play::resumed_game(&game.path, context.now)
        } else {
            Ok(Box::new(Viewer::new(reading)))
        }
    }

    fn refresh(&mut self) {
        *self = Self::read();
    }
}
