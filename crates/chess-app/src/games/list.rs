//! The games on show, with the filter that narrows them and the one that is selected.

use chess_core::GameResult;
use chess_files::collection::{Collection, Entry, ListedGame, Listing, Selection, Sort, SortKey};
use tui_kit::widgets::{Edit, TableState, TextBox, cycle};

use super::columns::{self, Columns};
use crate::context::Context;
use crate::route::{Destination, Purpose};
use crate::target::Input;

const LONGEST_FILTER: usize = 100;

/// What a list is of, and so what opening a game means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A game opens on the analysis board.
    Files(Purpose),
    /// An unfinished game that was played here goes on, and any other is replayed.
    Library,
}

impl Kind {
    fn columns(self) -> &'static Columns {
        match self {
            Self::Files(_) => &columns::FILES,
            Self::Library => &columns::LIBRARY,
        }
    }
}

pub(super) struct GameList {
    pub(super) heading: String,
    pub(super) kind: Kind,
    pub(super) listing: Listing,
    pub(super) widths: Vec<u16>,
    pub(super) filter: TextBox,
    pub(super) table: TableState,
}

impl GameList {
    pub(super) fn new(
        heading: String,
        kind: Kind,
        selection: Selection,
        context: &Context,
    ) -> Self {
        let mut listing = Listing::new(selection, &context.waker);
        if kind == Kind::Library {
            listing.set_sort(Sort::by(SortKey::Played));
        }
        Self {
            heading,
            kind,
            widths: kind.columns().widths(&listing),
            listing,
            filter: TextBox::new(LONGEST_FILTER),
            table: TableState::default(),
        }
    }

    /// How many games match the filter.
    pub(super) fn count(&self) -> usize {
        self.listing.shown().len()
    }

    pub(super) fn selected(&self) -> Option<Entry<'_>> {
        let &game = self.listing.shown().get(self.table.selection.index())?;
        Some(self.listing.entry(game))
    }

    pub(super) fn selected_game(&self) -> Option<ListedGame> {
        self.listing.game(self.table.selection.index())
    }

    pub(super) fn columns(&self) -> &'static Columns {
        self.kind.columns()
    }

    /// Where the selected game opens.
    pub(super) fn destination(&self, context: &Context) -> Option<Destination> {
        let game = self.selected_game()?;
        if let Kind::Files(purpose) = self.kind {
            return Some(Destination::ListedGame(game, purpose));
        }
        if self.selected()?.row.result == GameResult::Unfinished
            && game.read().is_ok_and(|reading| reading.fault.is_none())
            && let Some(path) = game.path()
            && !context.app.library().is_imported(&path)
        {
            return Some(Destination::Resume(path));
        }
        Some(Destination::ListedGame(game, Purpose::Reading))
    }

    pub(super) fn edit_filter(&mut self, input: &Input) {
        if self.filter.update(input) == Edit::Changed {
            self.search();
        }
    }

    pub(super) fn clear_filter(&mut self) {
        self.filter.set_text("");
        self.search();
    }

    pub(super) fn set_sort(&mut self, sort: Sort) {
        self.listing.set_sort(sort);
        self.table.selection.select(0);
    }

    /// Sorts by the column that is `step` places to the right, among those that hold anything.
    pub(super) fn sort_by_next(&mut self, step: isize) {
        let filled = self.columns().keys.iter().zip(&self.widths).filter(|&(_, &width)| width > 0);
        let keys: Vec<SortKey> = filled.map(|(&key, _)| key).collect();
        let sorted_by = self.listing.sort().key;
        let index = keys.iter().position(|&key| key == sorted_by).unwrap_or(0);
        if let Some(&key) = keys.get(cycle(index, step, keys.len())) {
            self.set_sort(Sort::by(key));
        }
    }

    /// Takes in any change to the files, and says whether there was one.
    pub(super) fn refresh(&mut self, context: &Context) -> bool {
        let has_changed = self.keeping_selection(|listing| listing.refresh(&context.waker));
        if has_changed {
            self.widths = self.columns().widths(&self.listing);
        }
        has_changed
    }

    /// Waits for the openings and lengths of the games, if those could change what is shown.
    pub(super) fn complete(&mut self, context: &Context) {
        self.keeping_selection(|listing| listing.complete(&context.waker));
        self.widths = self.columns().widths(&self.listing);
    }

    /// As [`refresh`](Self::refresh), after another screen, which may have saved new games.
    pub(super) fn reload(&mut self, context: &Context) {
        if self.kind == Kind::Library {
            let library = context.app.library();
            let games = Collection::of_library(&library, Some(self.listing.collection()));
            self.listing.replace(games.into(), &context.waker);
            let last = self.count().saturating_sub(1);
            self.table.selection.select(self.table.selection.index().min(last));
            self.widths = self.columns().widths(&self.listing);
        } else {
            self.refresh(context);
        }
    }

    /// Lets `change` move the games. A game that the user has moved to stays selected.
    pub(super) fn keeping_selection<T>(&mut self, change: impl FnOnce(&mut Listing) -> T) -> T {
        let row = self.table.selection.index();
        let game = self.listing.shown().get(row).copied();
        let outcome = change(&mut self.listing);
        let shown = self.listing.shown();
        if row > 0
            && shown.get(row) != game.as_ref()
            && let Some(new_row) = shown.iter().position(|&other| Some(other) == game)
        {
            self.table.selection.select(new_row);
        }
        outcome
    }

    fn search(&mut self) {
        self.listing.search(self.filter.text());
        self.table.selection.select(0);
    }
}
