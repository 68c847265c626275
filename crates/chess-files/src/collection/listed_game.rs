//! One game of a collection, and the way to its neighbours.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use chess_core::Position;
use chess_core::pgn::GameText;
use chess_core::tree::{GameTree, NodeId};

use super::files::{Collection, GameId, Selection, all_games};
use super::listed_file::{FileReader, ListedFile};
use super::lister::Lister;
use crate::input::Showing;
use crate::input::encoding::EncodingOption;
use crate::input::games::{FaultyInput, Reading};
use crate::input::is_archive;

/// To open one game of a file larger than this, or of an archive a tenth as large, the others are
/// not listed: that would take more than a second.
const MAX_BYTES_AROUND_A_GAME: u64 = 256 << 20;

/// How many games are listed before a list is shown. They take a few milliseconds.
const HEAD_GAMES: usize = 2_000;

/// A game of a collection, with its neighbours in the list that it was opened from.
#[derive(Clone, Debug)]
pub struct ListedGame {
    collection: Collection,
    position: Option<Arc<Position>>,
    order: Arc<[GameId]>,
    place: usize,
}

impl Collection {
    /// Lists the games of `paths`, with a progress bar, and returns game `number` of them all, or
    /// else the first. A file that breaks off gives the games before, and
    /// [an error](Self::ensure_whole) later.
    ///
    /// # Errors
    ///
    /// If a file cannot be read at all, there are too many games, or none of that number.
    pub fn open_at(
        paths: &[PathBuf],
        number: Option<u64>,
        encoding: EncodingOption,
    ) -> Result<ListedGame> {
        Self::list(paths, number, encoding, Showing::Bar)
    }

    /// Lists the first games of `paths` and returns the very first, and prints nothing. A
    /// [`Listing`](super::Listing) of the collection goes on to list the rest.
    ///
    /// # Errors
    ///
    /// If a file among those games cannot be read at all, or there is no game.
    pub fn open_head(paths: &[PathBuf], encoding: EncodingOption) -> Result<ListedGame> {
        let mut lister = Lister::new(paths, encoding, Showing::Nothing);
        lister.advance(HEAD_GAMES)?;
        Self::of_lister(lister, paths.len()).game(1)
    }

    /// As [`open_head`](Self::open_head), for one file whose encoding is not given.
    ///
    /// # Errors
    ///
    /// If it cannot be read at all, or has no game.
    pub fn open_quietly(path: &Path) -> Result<ListedGame> {
        Self::open_head(&[path.to_owned()], EncodingOption::default())
    }

    /// Game `number` of `path`, with nothing printed.
    pub(crate) fn open_quietly_at(path: &Path, number: u64) -> Result<ListedGame> {
        Self::list(&[path.to_owned()], Some(number), EncodingOption::default(), Showing::Nothing)
    }

    fn list(
        paths: &[PathBuf],
        number: Option<u64>,
        encoding: EncodingOption,
        showing: Showing,
    ) -> Result<ListedGame> {
        if let ([path], Some(number)) = (paths, number)
            && !is_quick_to_list(path)
        {
            let file = FileReader::open(path, encoding, None, showing)?.read_only(number)?;
            return Self::of(vec![Arc::new(file)]).game(1);
        }
        let mut lister = Lister::new(paths, encoding, showing);
        lister.advance(usize::MAX)?;
        Self::of(lister.files()).game(number.unwrap_or(1))
    }

    /// The game of this `number`, from 1.
    fn game(self, number: u64) -> Result<ListedGame> {
        let order = all_games(&self.files()).collect();
        let selection = Selection::from(self.clone());
        if let Some(game) = ListedGame::new(&selection, order, number as usize - 1) {
            return Ok(game);
        }
        self.ensure_whole()?;
        let files = self.name();
        match self.len() {
            0 => bail!(FaultyInput(format!("{files} holds no game"))),
            count => bail!("{files} has no game {number}: its last is game {count}"),
        }
    }
}

impl ListedGame {
    /// The game at `place` among those of `selection`, which are listed in this `order`.
    pub(super) fn new(selection: &Selection, order: Arc<[GameId]>, place: usize) -> Option<Self> {
        let collection = selection.collection.clone();
        let position = selection.position.clone();
        (place < order.len()).then_some(Self { collection, position, order, place })
    }

    /// The files that it is one game of.
    pub fn collection(&self) -> &Collection {
        &self.collection
    }

    /// Which game of its list it is, from 1, and how many that has.
    pub fn place(&self) -> (usize, usize) {
        (self.place + 1, self.order.len())
    }

    /// The game `distance` further down its list, if that goes on so far.
    pub fn step(&self, distance: isize) -> Option<Self> {
        let place = self.place.checked_add_signed(distance)?;
        (place < self.order.len()).then(|| Self { place, ..self.clone() })
    }

    /// Its text as it is in the file now.
    ///
    /// # Errors
    ///
    /// If the file can no longer be read, or no longer has so many games.
    pub fn text(&self) -> Result<GameText> {
        let file = self.file();
        file.ensure_unchanged()?;
        file.text(self.order[self.place].index as usize)
    }

    /// The game, as far as it can be read.
    ///
    /// # Errors
    ///
    /// As for [`text`](Self::text), or if it has not even a start position.
    pub fn read(&self) -> Result<Reading> {
        Ok(Reading::new(&self.text()?, &self.file_name())?)
    }

    /// Puts the cursor of its `tree` on the position that it was listed for, if there is one.
    pub(crate) fn place_cursor(&self, tree: &mut GameTree) {
        let Some(position) = &self.position else { return };
        let is_wanted = |&node: &NodeId| tree.position_at(node).repeats(position);
        let found = tree.line_after(NodeId::ROOT).find(is_wanted);
        tree.go_to(found.unwrap_or(NodeId::ROOT));
    }

    /// What to call its file; safe to print.
    pub fn file_name(&self) -> String {
        self.file().name.clone()
    }

    /// Its file, if the range of its [text](Self::text) is an offset there. That is not so for
    /// standard input, an archive or UTF-16.
    pub fn path(&self) -> Option<PathBuf> {
        let file = self.file();
        file.is_plain().then(|| file.path.clone())
    }

    /// Its file as the user named it, whatever kind that is, and the encoding that was given.
    pub fn source(&self) -> (PathBuf, EncodingOption) {
        let file = self.file();
        (file.path.clone(), file.encoding)
    }

    fn file(&self) -> Arc<ListedFile> {
        self.collection.files().swap_remove(self.order[self.place].file as usize)
    }
}

fn is_quick_to_list(path: &Path) -> bool {
    let limit = MAX_BYTES_AROUND_A_GAME / if is_archive(path) { 10 } else { 1 };
    path.metadata().is_ok_and(|file| file.is_file() && file.len() <= limit)
}
