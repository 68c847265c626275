//! One game of a collection, and the way to its neighbours.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use chess_core::Position;
use chess_core::pgn::GameText;
use chess_core::tree::{GameTree, NodeId};

use super::file::ListedFile;
use super::{Collection, GameId, Selection};
use chess_files::input::encoding::EncodingOption;
use chess_files::input::games::Reading;

/// A game of a collection, with its neighbours in the list that it was opened from.
#[derive(Clone)]
pub struct ListedGame {
    collection: Collection,
    position: Option<Arc<Position>>,
    order: Arc<[GameId]>,
    place: usize,
}

impl ListedGame {
    /// The game at `place` among those of `selection`, which are listed in this `order`.
    pub(super) fn new(selection: &Selection, order: Arc<[GameId]>, place: usize) -> Option<Self> {
        let (collection, position) = (selection.collection.clone(), selection.position.clone());
        (place < order.len()).then_some(Self { collection, position, order, place })
    }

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
    pub fn text(&self) -> Result<GameText> {
        let file = self.file();
        file.ensure_unchanged()?;
        file.text(self.order[self.place].index as usize)
    }

    /// The game, as far as it can be read.
    pub fn read(&self) -> Result<Reading> {
        Ok(Reading::new(&self.text()?, &self.file_name())?)
    }

    /// Puts the cursor of its `tree` on the position that it was listed for, if there is one.
    pub fn place_cursor(&self, tree: &mut GameTree) {
        let Some(position) = &self.position else { return };
        let found =
            tree.line_after(NodeId::ROOT).find(|&it| tree.position_at(it).repeats(position));
        tree.go_to(found.unwrap_or(NodeId::ROOT));
    }

    /// What to call its file; safe to print.
    pub fn file_name(&self) -> String {
        self.file().name.clone()
    }

    /// Its file, if the range of its [text](Self::text) is an offset there. That is not so for
    /// standard input, an archive or UTF-16.
    pub fn path(&self) -> Option<PathBuf> {
        self.file().plain_path().map(Path::to_owned)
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
