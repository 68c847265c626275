//! The saved games, as a list to pick from.

use anyhow::Result;

use crate::games::{Games, Reading};
use crate::play::saving::library::{self, SavedGame};
use crate::replay::Viewer;
use crate::screen::{Context, Row, Screen, Shelf};

/// An unfinished game goes on, and a finished one is replayed.
pub(super) struct SavedGames {
    games: Vec<SavedGame>,
    rows: Vec<Row>,
}

impl SavedGames {
    pub(super) fn read() -> Self {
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
            crate::play::resumed_game(&game.path, context.now)
        } else {
            Ok(Box::new(Viewer::new(reading)))
        }
    }

    fn refresh(&mut self) {
        *self = Self::read();
    }
}
