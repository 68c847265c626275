//! The screen that picks a game.

use anyhow::{Result, ensure};
use chess_files::collection::{Listing, Selection};
use ratatui::Frame;
use ratatui::layout::Size;
use tui_kit::Screen;
use tui_kit::widgets::{Answer, Popup, TableEvent, TextBox};

use super::columns::KEYS;
use super::keys::{Command, keymap};
use super::list::{self, GameList, Kind};
use super::view;
use crate::board::command_table;
use crate::board::messages::{Message, Tone};
use crate::context::{Chess, Context, SMALLEST_WINDOW};
use crate::route::{Purpose, Route};
use crate::target::{Hotspots, Input};
use crate::words::counted;

const LONGEST_FILE_NAME: usize = 1_000;

/// A list of games, with whatever it has to say or ask.
pub(crate) struct GamesScreen {
    list: GameList,
    /// What the row under the list says, until the next key.
    notice: Option<Message>,
    /// The help, or the question of where to save.
    popup: Option<Popup>,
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

    pub(crate) fn of_saved_games(context: &Context) -> Self {
        let heading = "Saved games, with * for unfinished".to_owned();
        Self::new(GameList::new(heading, Kind::SavedGames, list::saved_games(context), context))
    }

    fn new(list: GameList) -> Self {
        let failure = list.listing.collection().ensure_whole().err();
        let notice = failure.map(|error| Message(Tone::Warning, error.to_string()));
        Self { list, notice, popup: None }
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
                let key = KEYS[column];
                list.sort_by(key, list.listing.sort() == (key, false));
            }
            None => list.edit_filter(input),
        }
        None
    }

    fn execute(&mut self, command: Command, context: &Context) -> Route {
        let list = &mut self.list;
        match command {
            Command::Open => return self.open(context),
            Command::Select(motion) => list.table.selection.go(motion, list.count()),
            Command::Sort(step) => list.sort_by_next(step),
            Command::Reverse => {
                let (key, is_reversed) = list.listing.sort();
                list.sort_by(key, !is_reversed);
            }
            Command::Save => self.ask_for_file_name(context),
            Command::ClearFilter => list.clear_filter(),
            Command::Back => return Route::Back,
            Command::Help => self.popup = Some(Popup::help("Help", keymap(list).help())),
        }
        Route::Stay
    }

    fn open(&mut self, context: &Context) -> Route {
        if self.list.refresh(context) {
            let news = "The games have changed, and are listed anew.";
            self.notice = Some(Message(Tone::Important, news.to_owned()));
            return Route::Stay;
        }
        // What was typed may be the name of an opening, and those may not have been read yet.
        if self.list.count() == 0 {
            self.list.listing.complete(&context.waker);
        }
        self.list.destination().map_or(Route::Stay, Route::Open)
    }

    fn ask_for_file_name(&mut self, context: &Context) {
        self.list.refresh(context);
        self.list.keeping_selection(|listing| listing.complete(&context.waker));
        if self.list.count() == 0 {
            self.notice = Some(Message(Tone::Warning, "There is no game to save.".to_owned()));
            return;
        }
        let title = format!("Save {} in", counted(self.list.count() as u64, "game"));
        let name = TextBox::new(LONGEST_FILE_NAME).placeholder("the name of a new file");
        self.popup = Some(Popup::prompt(&title, name));
    }

    /// The question of where to save stays open until it has a good answer.
    fn update_popup(&mut self, mut popup: Popup, input: &Input) {
        match popup.update(input) {
            Some(Answer::Entered(name)) => match self.save(name.trim()) {
                Ok(report) => self.notice = Some(Message(Tone::Important, report)),
                Err(error) => self.popup = Some(popup.with_text(&format!("{error:#}"))),
            },
            Some(_) => {}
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
        self.list.keeping_selection(Listing::poll);
        if input.is_action() {
            self.notice = None;
        }
        if let Some(popup) = self.popup.take() {
            self.update_popup(popup, &input);
            return Route::Stay;
        }
        match input {
            Input::Returned => self.list.reload(context),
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
        let Self { list, notice, popup } = self;
        view::draw(list, notice.as_ref(), popup.as_mut(), frame, &context.app.theme, hotspots);
    }

    fn minimum_size(&self, _: &Context) -> Size {
        SMALLEST_WINDOW
    }
}
