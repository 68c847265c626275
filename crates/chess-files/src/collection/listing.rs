//! The games of a list: narrowed by what is typed, sorted, and saved to a file.

use std::path::Path;

use anyhow::{Result, ensure};
use cli_support::{OutputFile, Overwrite};

use super::background::OUTLINES;
use super::derived::Waker;
use super::entry::{Entry, Sort, SortKey};
use super::files::{Collection, GameId, Selection, all_games};
use super::listed_file::{Files, are_same, is_head};
use super::listed_game::ListedGame;
use super::query::Query;
use crate::pgn_writer::PgnWriter;

/// A [`Selection`] in some order, narrowed by a query.
#[derive(Debug)]
pub struct Listing {
    selection: Selection,
    files: Files,
    /// How many games come before each file.
    offsets: Vec<usize>,
    /// The games of the selection, in order.
    sorted: Vec<GameId>,
    /// Those of them that match the query.
    shown: Vec<GameId>,
    query: String,
    sort: Sort,
    has_outlines: bool,
}

impl Listing {
    /// Lists `selection` in the order of its files, and starts to read the moves.
    pub fn new(selection: Selection, waker: &Waker) -> Self {
        let mut listing = Self {
            selection,
            files: Files::new(),
            offsets: Vec::new(),
            sorted: Vec::new(),
            shown: Vec::new(),
            query: String::new(),
            sort: Sort::by(SortKey::Number),
            has_outlines: false,
        };
        listing.refresh(waker);
        listing
    }

    /// Lists `selection` instead, with the same query and order.
    pub fn replace(&mut self, selection: Selection, waker: &Waker) {
        self.selection = selection;
        self.refresh(waker);
    }

    /// Takes in any change to the files, and says whether there was one.
    pub fn refresh(&mut self, waker: &Waker) -> bool {
        let files = self.selection.collection.files();
        if are_same(&files, &self.files) {
            return false;
        }
        let exists = |id: &GameId| (id.index as usize) < files[id.file as usize].rows.len();
        self.sorted = match &self.selection.games {
            Some(games) => games.iter().copied().filter(exists).collect(),
            None => all_games(&files).collect(),
        };
        self.offsets.clear();
        let mut games_before = 0;
        for file in &files {
            self.offsets.push(games_before);
            games_before += file.rows.len();
        }
        if is_head(&files) {
            self.selection.collection.start_listing_the_rest(waker);
        } else {
            OUTLINES.start(&files, waker);
        }
        self.files = files;
        self.has_outlines = self.percent_read().is_none();
        self.arrange();
        true
    }

    /// How many games have been read so far, if only the first of them are listed yet. The others
    /// come with a [`refresh`](Self::refresh).
    pub fn games_read(&self) -> Option<usize> {
        is_head(&self.files).then(|| self.collection().games_listed())
    }

    /// How far the reading of the moves has come; `None` once every game has its outline.
    pub fn percent_read(&self) -> Option<usize> {
        OUTLINES.percent_done(&self.files)
    }

    /// Sorts and narrows again if the outlines have come since the last time.
    pub fn poll(&mut self) {
        if !self.has_outlines && self.percent_read().is_none() {
            self.has_outlines = true;
            self.arrange();
        }
    }

    /// Waits for the outlines of the listed games, if those could change what is shown.
    pub fn complete(&mut self, waker: &Waker) {
        if !self.query.trim().is_empty()
            || matches!(self.sort.key, SortKey::Opening | SortKey::Length)
        {
            self.wait_for_outlines(waker);
        }
    }

    /// Waits until every game has its outline.
    pub fn wait_for_outlines(&mut self, waker: &Waker) {
        OUTLINES.finish(&self.files, waker);
        self.poll();
    }

    /// Shows only the games that have every word of `query`.
    pub fn search(&mut self, query: &str) {
        query.clone_into(&mut self.query);
        self.narrow();
    }

    /// The order of the games.
    pub fn sort(&self) -> Sort {
        self.sort
    }

    /// Puts the games in another order.
    pub fn set_sort(&mut self, sort: Sort) {
        self.sort = sort;
        self.arrange();
    }

    /// The games that match the query, in order.
    pub fn shown(&self) -> &[GameId] {
        &self.shown
    }

    /// Every game, whatever the query.
    pub fn all(&self) -> impl ExactSizeIterator<Item = Entry<'_>> {
        self.sorted.iter().map(|&id| self.entry(id))
    }

    /// The files that the games are in.
    pub fn collection(&self) -> &Collection {
        &self.selection.collection
    }

    /// Whether a row needs to say which file its game is in.
    pub fn has_several_files(&self) -> bool {
        self.files.len() > 1
    }

    /// What to show for one of the games.
    pub fn entry(&self, id: GameId) -> Entry<'_> {
        let file = &self.files[id.file as usize];
        let index = id.index as usize;
        Entry {
            number: self.offsets[id.file as usize] + index + 1,
            row: &file.rows[index],
            outline: file.outlines.get(index).filter(|_| self.has_outlines),
            file_name: &file.name,
            time: file.times.get(index).copied().flatten(),
        }
    }

    /// The game that is shown at `place`.
    pub fn game(&self, place: usize) -> Option<ListedGame> {
        ListedGame::new(&self.selection, self.shown.as_slice().into(), place)
    }

    /// Writes the games that are shown, byte for byte, to a file that does not exist yet.
    ///
    /// # Errors
    ///
    /// If it exists or cannot be written, or one of the listed files has changed.
    pub fn save(&self, path: &Path) -> Result<()> {
        let mut writer = PgnWriter::new(OutputFile::create(path, &[], Overwrite::Never)?);
        for id in &self.shown {
            let file = &self.files[id.file as usize];
            let game = file.text(id.index as usize)?;
            ensure!(!game.is_too_long(), "game {} of {} is too long", game.number(), file.name);
            writer.write(game.bytes())?;
        }
        self.files.iter().try_for_each(|file| file.ensure_unchanged())?;
        writer.into_inner().commit()
    }

    fn arrange(&mut self) {
        let mut sorted = std::mem::take(&mut self.sorted);
        sorted.sort_unstable();
        sorted.sort_by(|&one, &other| self.sort.compare(self.entry(one), self.entry(other)));
        self.sorted = sorted;
        self.narrow();
    }

    fn narrow(&mut self) {
        let mut query = Query::new(&self.query);
        let shown = self.sorted.iter().copied().filter(|&id| query.matches(&self.entry(id)));
        self.shown = shown.collect();
    }
}
