//! A list of games that typing narrows, and that can be sorted and saved.

mod columns;
#[cfg(test)]
mod tests;
mod view;

use chess_core::GameResult;
use ratatui::Frame;
use tui_kit::{KeyCode, KeyEvent, KeyModifiers, TextInput};

use self::columns::Contents;
use super::{Destination, Purpose, Route, Screen};
use crate::narration::typed;
use crate::widgets::event::{Context, Hotspots, Input, Target};
use crate::words::counted;
use chess_files::collection::{Collection, Listing, Selection, SortKey};

/// What a list is of, and so what opening a game means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// A game opens on the analysis board.
    Files(Purpose),
    /// An unfinished game goes on, and a finished one is replayed.
    SavedGames,
}

/// What the row under the list says, until the next key.
enum Notice {
    Done(String),
    Failure(String),
}

/// The screen that picks a game.
pub(super) struct GameList {
    heading: String,
    kind: Kind,
    listing: Listing,
    contents: Contents,
    filter: TextInput,
    /// The name of the file to save to, while it is being typed.
    file_name: Option<TextInput>,
    /// A place among the games that are shown.
    selected: usize,
    notice: Option<Notice>,
}

impl GameList {
    pub(super) fn of_files(
        heading: String,
        selection: Selection,
        purpose: Purpose,
        context: &Context,
    ) -> Self {
        Self::new(heading, Kind::Files(purpose), selection, context)
    }

    pub(super) fn of_saved_games(context: &Context) -> Self {
        let heading = "Saved games, with * for unfinished".to_owned();
        Self::new(heading, Kind::SavedGames, saved_games(context), context)
    }

    fn new(heading: String, kind: Kind, selection: Selection, context: &Context) -> Self {
        let listing = Listing::new(selection, &context.waker);
        Self {
            heading,
            kind,
            contents: Contents::of(&listing, kind),
            filter: TextInput::new(100),
            file_name: None,
            selected: 0,
            notice: listing
                .collection()
                .ensure_whole()
                .err()
                .map(|it| Notice::Failure(it.to_string())),
            listing,
        }
    }

    /// Whether it helps to say which file a game is from.
    fn names_files(&self) -> bool {
        self.kind != Kind::SavedGames && self.listing.has_several_files()
    }

    fn press(&mut self, key: KeyEvent, context: &Context) -> Route {
        let page = view::page_height(context.window) as isize;
        let (sort_key, is_reversed) = self.listing.sort();
        let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
        match key.code {
            KeyCode::Enter => return self.open(context),
            KeyCode::Esc if self.filter.text().is_empty() => return Route::Back,
            KeyCode::Esc => self.edit_filter(|filter| drop(filter.take())),
            KeyCode::Up => self.select(-1),
            KeyCode::Down => self.select(1),
            KeyCode::PageUp => self.select(-page),
            KeyCode::PageDown => self.select(page),
            KeyCode::Home => self.select(isize::MIN),
            KeyCode::End => self.select(isize::MAX),
            KeyCode::Tab => self.sort_by(self.contents.key_after(sort_key, 1), false),
            KeyCode::BackTab => self.sort_by(self.contents.key_after(sort_key, -1), false),
            KeyCode::Char('r') if has_control => self.sort_by(sort_key, !is_reversed),
            KeyCode::Char('s') if has_control => self.ask_for_file_name(context),
            _ => self.edit_filter(|filter| _ = filter.handle_key(key)),
        }
        Route::Stay
    }

    fn edit_filter(&mut self, edit: impl FnOnce(&mut TextInput)) {
        let before = self.filter.text().to_owned();
        edit(&mut self.filter);
        if self.filter.text() != before {
            self.listing.search(self.filter.text());
            self.selected = 0;
        }
    }

    fn select(&mut self, distance: isize) {
        let last = self.listing.shown().len().saturating_sub(1);
        self.selected = self.selected.saturating_add_signed(distance).min(last);
    }

    fn sort_by(&mut self, key: SortKey, is_reversed: bool) {
        self.listing.sort_by(key, is_reversed);
        self.selected = 0;
    }

    /// Lets `change` move the games. A game that the user has moved to stays selected.
    fn keeping_selection<T>(&mut self, change: impl FnOnce(&mut Listing) -> T) -> T {
        let game = self.listing.shown().get(self.selected).copied().filter(|_| self.selected > 0);
        let outcome = change(&mut self.listing);
        let shown = self.listing.shown();
        if game.is_some() && shown.get(self.selected) != game.as_ref() {
            self.selected = shown.iter().position(|&id| Some(id) == game).unwrap_or(self.selected);
        }
        self.select(0);
        outcome
    }

    /// Takes in any change to the files, and says whether there was one.
    fn refresh(&mut self, context: &Context) -> bool {
        let has_changed = self.keeping_selection(|listing| listing.refresh(&context.waker));
        if has_changed {
            self.contents = Contents::of(&self.listing, self.kind);
        }
        has_changed
    }

    fn open(&mut self, context: &Context) -> Route {
        if self.refresh(context) {
            self.notice = Some(Notice::Done("The games have changed, and are listed anew.".into()));
            return Route::Stay;
        }
        if self.listing.shown().is_empty() {
            self.listing.complete(&context.waker);
        }
        let Some(game) = self.listing.game(self.selected) else { return Route::Stay };
        let row = self.listing.entry(self.listing.shown()[self.selected]).row;
        let can_go_on = || {
            row.result == GameResult::Unfinished && game.read().is_ok_and(|it| it.fault.is_none())
        };
        Route::Open(match (self.kind, game.path()) {
            (Kind::SavedGames, Some(path)) if can_go_on() => Destination::SavedGame(path),
            (Kind::SavedGames, _) => Destination::ListedGame(game, Purpose::Reading),
            (Kind::Files(purpose), _) => Destination::ListedGame(game, purpose),
        })
    }

    fn ask_for_file_name(&mut self, context: &Context) {
        self.refresh(context);
        self.keeping_selection(|listing| listing.complete(&context.waker));
        if self.listing.shown().is_empty() {
            self.notice = Some(Notice::Failure("There is no game to save.".into()));
        } else {
            self.file_name = Some(TextInput::new(1000));
        }
    }

    /// Gives `input` to the question of where to save, which stays until it has a good answer.
    fn answer(&mut self, mut name: TextInput, input: Input) {
        match input {
            Input::Key(key) if key.code == KeyCode::Esc => return,
            Input::Key(key) if key.code == KeyCode::Enter && !name.text().trim().is_empty() => {
                let mut path = typed::path(name.text().trim());
                if path.extension().is_none() && !path.is_dir() {
                    path.set_extension("pgn");
                }
                let games = counted(self.listing.shown().len() as u64, "game");
                self.notice = Some(match self.listing.save(&path) {
                    Ok(()) => Notice::Done(format!("Saved {games} in {}", path.display())),
                    Err(error) => Notice::Failure(format!("{error:#}")),
                });
                if matches!(self.notice, Some(Notice::Done(_))) {
                    return;
                }
            }
            Input::Key(key) => _ = name.handle_key(key),
            Input::Paste(text) => name.insert(&text),
            _ => {}
        }
        self.file_name = Some(name);
    }
}

fn saved_games(context: &Context) -> Selection {
    Collection::of_readable(context.library.paths()).into()
}

impl Screen for GameList {
    fn update(&mut self, input: Input, context: &Context) -> Route {
        self.keeping_selection(Listing::poll);
        if matches!(input, Input::Key(_) | Input::Scroll(_) | Input::Press(_)) {
            self.notice = None;
        }
        if let Some(name) = self.file_name.take() {
            self.answer(name, input);
            return Route::Stay;
        }
        match input {
            Input::Key(key) => return self.press(key, context),
            Input::Paste(text) => self.edit_filter(|filter| filter.insert(&text)),
            Input::Scroll(distance) => self.select(distance),
            Input::Press(Target::Item(place)) => {
                self.selected = place;
                return self.open(context);
            }
            Input::Press(Target::Column(column)) => {
                let key = columns::KEYS[column];
                self.sort_by(key, self.listing.sort() == (key, false));
            }
            Input::Returned if self.kind == Kind::SavedGames => {
                self.listing.replace(saved_games(context), &context.waker);
                self.contents = Contents::of(&self.listing, self.kind);
                self.select(0);
            }
            Input::Returned => _ = self.refresh(context),
            Input::Failure(error) => self.notice = Some(Notice::Failure(error)),
            _ => {}
        }
        Route::Stay
    }

    fn view(&self, frame: &mut Frame, context: &Context) -> Hotspots {
        view::draw(self, frame, &context.theme)
    }
}
