//! The screen that picks a game.

use anyhow::{Result, ensure};
use chess_core::tree::NodeId;
use chess_files::collection::{Collection, Listing, Selection, Sort};
use chess_files::library::Handle;
use chess_files::open_game::OpenGame;
use ratatui::Frame;
use ratatui::layout::Size;
use tui_kit::Screen;
use tui_kit::widgets::{Answer, Popup, TableEvent, TextBox};

use super::columns;
use super::keys::{Command, keymap};
use super::list::{GameList, Kind};
use super::view;
use crate::board::command_table;
use crate::board::messages::{Message, Tone};
use crate::context::{Chess, Context, SMALLEST_WINDOW};
use crate::exit::{self, Ownership};
use crate::route::{Destination, Purpose, Route};
use crate::target::{Hotspots, Input};
use crate::words::{self, counted};

const LONGEST_FILE_NAME: usize = 1_000;

/// A list of games, with whatever it has to say or ask.
pub(crate) struct GamesScreen {
    list: GameList,
    /// What the row under the list says, until the next key.
    notice: Option<Message>,
    /// The help, or a question.
    popup: Option<Popup>,
    /// The game that the question is about, if it is whether to remove one.
    to_remove: Option<Handle>,
}

impl GamesScreen {
    pub(crate) fn of_files(
        heading: String,
        selection: Selection,
        purpose: Purpose,
        context: &Context,
    ) -> Self {
        Self::new(GameList::new(heading, Kind::Files(purpose), selection, context))
    }

    pub(crate) fn of_library(context: &Context) -> Self {
        let library = context.app.library();
        let games = Collection::of_library(&library, None).into();
        let mut screen =
            Self::new(GameList::new("My games".to_owned(), Kind::Library, games, context));
        let damage = library.damage();
        if !damage.is_empty() {
            let sentences: Vec<_> =
                damage.iter().map(|cause| words::damaged_library(cause)).collect();
            screen.popup = Some(Popup::message("Some games cannot be read", &sentences.join("\n")));
        }
        screen
    }

    fn new(list: GameList) -> Self {
        let mut screen = Self { list, notice: None, popup: None, to_remove: None };
        screen.warn_if_not_whole();
        screen
    }

    fn warn_if_not_whole(&mut self) {
        if let Err(error) = self.list.listing.collection().ensure_whole() {
            self.notice = Some(Message(Tone::Warning, error.to_string()));
        }
    }

    /// Takes in what other threads have read: the games after the first, and then their moves.
    fn poll(&mut self, context: &Context) {
        if self.list.listing.games_read().is_some() && self.list.refresh(context) {
            self.warn_if_not_whole();
        }
        self.list.keeping_selection(Listing::poll);
    }

    /// Whether all the games are listed. If not, the user is told: the rest may come from a pipe
    /// that never ends, so the screen must not wait for it.
    fn ensure_listed(&mut self, context: &Context) -> bool {
        if self.list.listing.games_read().is_some() {
            let notice = "The games are still being read. Try again when they are all listed.";
            self.notice = Some(Message(Tone::Warning, notice.to_owned()));
            return false;
        }
        self.list.complete(context);
        true
    }

    /// The command that `input` gives, if any. The table and the filter take the rest.
    fn read(&mut self, input: &Input) -> Option<Command> {
        let list = &mut self.list;
        if let Input::Key(key) = *input
            && let Some(command) = keymap(list).command(key)
        {
            return Some(command);
        }
        match list.table.update(input, list.count()) {
            Some(TableEvent::Row(_)) => return Some(Command::Open),
            Some(TableEvent::Title(column)) => {
                let sort = Sort::by(list.columns().keys[column]);
                list.set_sort(if list.listing.sort() == sort { sort.reversed() } else { sort });
            }
            None => list.edit_filter(input),
        }
        None
    }

    fn execute(&mut self, command: Command, context: &Context) -> Route {
        let list = &mut self.list;
        match command {
            Command::Open => {
                return self.on_selected(|screen, context| Ok(screen.open(context)), context);
            }
            Command::Review => return self.on_selected(Self::review, context),
            Command::Remove => return self.on_selected(Self::ask_to_remove, context),
            Command::Import => return Route::Open(Destination::Import),
            Command::Select(motion) => list.table.selection.go(motion, list.count()),
            Command::Sort(step) => list.sort_by_next(step),
            Command::Reverse => list.set_sort(list.listing.sort().reversed()),
            Command::Save => self.ask_for_file_name(context),
            Command::ClearFilter => list.clear_filter(),
            Command::Back => return Route::Back,
            Command::Help => self.popup = Some(Popup::help("Help", keymap(list).help())),
        }
        Route::Stay
    }

    /// Does `action` with the selected game, unless that may no longer be the one on show.
    fn on_selected(
        &mut self,
        action: fn(&mut Self, &Context) -> Result<Route>,
        context: &Context,
    ) -> Route {
        if self.list.refresh(context) {
            let news = "The games have changed, and are listed anew.";
            self.notice = Some(Message(Tone::Important, news.to_owned()));
            return Route::Stay;
        }
        // What was typed may be in a game or an opening's name that has not been read yet.
        if self.list.count() == 0 && !self.ensure_listed(context) {
            return Route::Stay;
        }
        action(self, context).unwrap_or_else(|error| {
            self.notice = Some(Message(Tone::Warning, format!("{error:#}")));
            Route::Stay
        })
    }

    fn open(&self, context: &Context) -> Route {
        self.list.destination(context).map_or(Route::Stay, Route::Open)
    }

    /// Lends the game to its review.
    fn review(&mut self, context: &Context) -> Result<Route> {
        let Some(listed) = self.list.selected_game() else { return Ok(Route::Stay) };
        let game = OpenGame::open(listed, &context.app.library())?;
        ensure!(!game.tree().children(NodeId::ROOT).is_empty(), "There are no moves to review.");
        Ok(Route::Open(Destination::Review(Box::new(game))))
    }

    fn ask_to_remove(&mut self, context: &Context) -> Result<Route> {
        let (Some(game), Some(entry)) = (self.list.selected_game(), self.list.selected()) else {
            return Ok(Route::Stay);
        };
        let library = context.app.library();
        let (path, _) = game.source();
        let mut name = columns::players(entry.row);
        if entry.row.date.is_known() {
            name = format!("{name}, {}", entry.row.date);
        }
        let question = if library.is_elsewhere(&path) {
            format!("{name}\nIts file stays as it is: {}\nStop listing that file?", path.display())
        } else {
            format!("{name}\nRemove it for good, with its notes and review?")
        };
        self.to_remove = Some(library.handle(&path, &game.text()?));
        self.popup = Some(Popup::confirmation("Remove a game", &question));
        Ok(Route::Stay)
    }

    fn remove(&mut self, game: &Handle, context: &Context) {
        self.notice = Some(match context.app.library().remove(game) {
            Ok(()) => Message(Tone::Important, "The game has left your library.".to_owned()),
            Err(error) => Message(Tone::Warning, format!("{error:#}")),
        });
        self.list.reload(context);
    }

    fn ask_for_file_name(&mut self, context: &Context) {
        self.list.refresh(context);
        if !self.ensure_listed(context) {
            return;
        }
        if self.list.count() == 0 {
            self.notice = Some(Message(Tone::Warning, "There is no game to save.".to_owned()));
            return;
        }
        let title = format!("Save {} in", counted(self.list.count() as u64, "game"));
        let name = TextBox::new(LONGEST_FILE_NAME).placeholder("the name of a new file");
        self.popup = Some(Popup::prompt(&title, name));
    }

    /// The question of where to save stays open until it has a good answer.
    fn update_popup(&mut self, mut popup: Popup, input: &Input, context: &Context) {
        match popup.update(input) {
            Some(Answer::Entered(name)) => match self.save(name.trim()) {
                Ok(report) => self.notice = Some(Message(Tone::Important, report)),
                Err(error) => self.popup = Some(popup.with_text(&format!("{error:#}"))),
            },
            Some(answer) => {
                if let (Some(game), Answer::Confirmed) = (self.to_remove.take(), answer) {
                    self.remove(&game, context);
                }
            }
            None => self.popup = Some(popup),
        }
    }

    /// Writes the games that are shown to the file of this `name`, and says so.
    fn save(&self, name: &str) -> Result<String> {
        ensure!(!name.is_empty(), "Type a name, or press Esc.");
        let mut path = command_table::path(name);
        if path.extension().is_none() && !path.is_dir() {
            path.set_extension("pgn");
        }
        self.list.listing.save(&path)?;
        Ok(format!("Saved {} in {}", counted(self.list.count() as u64, "game"), path.display()))
    }
}

impl Screen<Chess> for GamesScreen {
    fn update(&mut self, input: Input, context: &mut Context) -> Route {
        if input.is_action() {
            self.notice = None;
        }
        self.poll(context);
        if let Some(popup) = self.popup.take() {
            self.update_popup(popup, &input, context);
            return Route::Stay;
        }
        match input {
            Input::Returned => {
                if let Some(reviewed) = context.app.returned_game.take() {
                    exit::release(reviewed, Ownership::Owned, context);
                }
                self.list.reload(context);
            }
            // A review that was left early is stored when it ends.
            Input::Tick if self.list.kind == Kind::Library => _ = self.list.refresh(context),
            Input::Failure(cause) => self.notice = Some(Message(Tone::Warning, cause)),
            _ => {
                if let Some(command) = self.read(&input) {
                    return self.execute(command, context);
                }
            }
        }
        Route::Stay
    }

    fn view(&mut self, frame: &mut Frame, context: &Context, hotspots: &mut Hotspots) {
        let Self { list, notice, popup, .. } = self;
        view::draw(list, notice.as_ref(), popup.as_mut(), frame, &context.app, hotspots);
    }

    fn minimum_size(&self, _: &Context) -> Size {
        SMALLEST_WINDOW
    }
}
