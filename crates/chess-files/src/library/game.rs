//! One game of the library, and the way back to it.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use chess_core::pgn::{GameText, Tags};
use chess_core::tree::GameTree;
use chess_core::{Color, GameResult};
use chess_study::filter::{Date, Header};
use chess_study::identity::Identity;
use chess_study::review::Review;
use cli_support::Fingerprint;
use cli_support::text::printable;

use crate::drafts::Origin;
use crate::game_file::GameFile;
use crate::input::games::Reading;

pub(super) const UNCLOSED_COMMENT: &str = "a comment in the game may hold other games";

/// What the tags of a game in the library say.
#[derive(Clone, Debug)]
pub struct LibraryGame {
    /// All of them.
    pub tags: Tags,
    /// The user's side; `None` if the game counts for nobody.
    pub side: Option<Color>,
    /// As much of the date as is known.
    pub date: Date,
    /// How it ended, if it has.
    pub result: GameResult,
    /// The way back to it.
    pub handle: Handle,
}

impl LibraryGame {
    pub(super) fn new(text: &GameText, handle: Handle, identity: &Identity) -> Self {
        let header = Header::of(text);
        let tags = text.tags();
        Self {
            side: identity.side(&tags),
            tags,
            date: header.date(),
            result: header.result().unwrap_or(GameResult::Unfinished),
            handle,
        }
    }

    /// Whether it is a finished game of the user's, with moves, whose `text` holds no whole review.
    pub fn awaits_review(&self, text: &GameText) -> bool {
        self.side.is_some()
            && self.result != GameResult::Unfinished
            && has_moves(text)
            && !Review::is_in(text, &self.tags)
    }
}

fn has_moves(game: &GameText) -> bool {
    game.main_line().is_ok_and(|mut line| matches!(line.next_move(), Ok(Some(_))))
}

/// Where a game is, and what its text was. It leads to the game for as long as that text stays,
/// whatever becomes of the other imported games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Handle {
    path: Arc<Path>,
    number: u64,
    text: Fingerprint,
    is_imported: bool,
}

impl Handle {
    pub(super) fn new(path: Arc<Path>, game: &GameText, is_imported: bool) -> Self {
        Self { path, number: game.number(), text: Origin::fingerprint(game.bytes()), is_imported }
    }

    /// The game's file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Which game of its file it was when it was listed, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Reads the game.
    ///
    /// # Errors
    ///
    /// If it has been changed or removed.
    pub fn text(&self) -> Result<GameText> {
        let gone =
            || format!("game {} of {} has been changed or removed", self.number, self.name());
        self.file().read_unchanged().with_context(gone)
    }

    /// Reads the game as a tree.
    ///
    /// # Errors
    ///
    /// As for [`text`](Self::text), or if writing the tree back would lose some of the text.
    pub fn tree(&self) -> Result<GameTree> {
        read_whole(&self.text()?, &self.name())
    }

    /// What to call its file; safe to print.
    pub(super) fn name(&self) -> String {
        printable(&self.path.to_string_lossy()).into_owned()
    }

    pub(super) fn file(&self) -> GameFile {
        GameFile::at(&self.path, self.number, self.text).shared_if(self.is_imported)
    }
}

/// The tree of `game`, unless writing that back would lose some of its text.
pub(super) fn read_whole(game: &GameText, name: &str) -> Result<GameTree> {
    let reading = Reading::new(game, name)?;
    if let Some(fault) = reading.fault {
        bail!(fault);
    }
    ensure!(!reading.may_hold_other_games, "{name}: game {}: {UNCLOSED_COMMENT}", game.number());
    Ok(reading.record)
}
