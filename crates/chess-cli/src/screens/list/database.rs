//! The games of a file, as a list to pick from.

use anyhow::{Result, ensure};
use chess_core::pgn::GameText;

use super::{Row, Shelf};
use crate::input::games::Reading;
use crate::narration;
use crate::screens::Destination;

/// A list keeps the text of all its games in memory.
const MOST_LISTED_BYTES: u64 = 1 << 30;

/// All the games of a file. Only their tags are read until one is opened.
pub(crate) struct Database {
    name: String,
    pub(crate) games: Vec<GameText>,
    rows: Vec<Row>,
}

impl Database {
    pub(crate) fn read(
        games: impl Iterator<Item = Result<GameText>>,
        name: String,
    ) -> Result<Self> {
        let (mut database, mut bytes) = (Self { name, games: Vec::new(), rows: Vec::new() }, 0);
        for game in games {
            let game = game?;
            bytes += game.size() as u64;
            ensure_listable(bytes, &database.name)?;
            let tags = game.tags();
            let event = narration::known(&tags, "Event").unwrap_or_default();
            database.rows.push(Row::new(database.rows.len() + 1, &tags, event));
            database.games.push(game);
        }
        Ok(database)
    }
}

impl Shelf for Database {
    const DETAIL: &str = "Event";

    fn rows(&self) -> &[Row] {
        &self.rows
    }

    fn open(&self, index: usize) -> Result<Destination> {
        Ok(Destination::Replay(Box::new(Reading::new(&self.games[index], &self.name)?)))
    }
}

pub(crate) fn ensure_listable(bytes: u64, name: &str) -> Result<()> {
    let limit = MOST_LISTED_BYTES >> 30;
    ensure!(
        bytes <= MOST_LISTED_BYTES,
        "{name} is over {limit} GiB, too much to list: pick a game with --game N"
    );
    Ok(())
}
