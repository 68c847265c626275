//! Changing and removing one game of the library.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use chess_core::pgn::GameText;
use chess_core::tree::GameTree;

use super::files::Library;
use super::game::{Handle, UNCLOSED_COMMENT};
use crate::input::games::Reading;

impl Library {
    /// Lets `change` edit a game, and writes it back in one step. Every other game keeps its bytes.
    ///
    /// # Errors
    ///
    /// If the game has changed since it was listed, has a fault, or cannot be written. It is then
    /// as it was.
    pub fn update(&self, game: &Handle, change: impl FnOnce(&mut GameTree)) -> Result<()> {
        let mut tree = game.tree()?;
        change(&mut tree);
        let written = game.file().write(&tree.to_string());
        written.with_context(|| format!("cannot write {}", game.name()))
    }

    /// The way to the `game` that was just read from the library's file at `path`.
    pub fn handle(&self, path: &Path, game: &GameText) -> Handle {
        Handle::new(path.into(), game, self.is_imported(path))
    }

    /// Takes a game out of the library. A file [elsewhere](Self::is_elsewhere) is only forgotten,
    /// with any other games that it has.
    ///
    /// # Errors
    ///
    /// If the game has changed since it was listed, is being played, or its file cannot be written.
    pub fn remove(&self, game: &Handle) -> Result<()> {
        let failure = || format!("cannot remove the game from {}", game.name());
        if self.is_elsewhere(game.path()) {
            return self.forget(game.path()).with_context(failure);
        }
        let text = game.text()?;
        let may_hold_other_games =
            Reading::new(&text, &game.name()).is_ok_and(|reading| reading.may_hold_other_games);
        ensure!(!may_hold_other_games, "{}: {UNCLOSED_COMMENT}", failure());
        game.file().remove().with_context(failure)
    }
}
