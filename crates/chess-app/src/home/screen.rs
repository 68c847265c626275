//! The title screen.

use chess_core::tree::GameTree;
use chess_core::{Color, Position};
use chess_files::library::SavedGame;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Size};
use tui_kit::widgets::{Menu, MenuItem, Motion, Selection};
use tui_kit::{Binding, Keymap, Screen};

use crate::board::messages::{Message, Messages, Tone};
use crate::context::{Chess, Context, SMALLEST_WINDOW};
use crate::route::{Destination, Opponent, Route};
use crate::target::{Hotspots, Input};
use crate::{banner, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Entry {
    NewGame(Opponent),
    Resume,
    SavedGames,
    Analysis,
    Puzzles,
    OpenFile,
    Settings,
    Quit,
}

/// Each entry with its key, its label and an aside.
const MENU: [(Entry, &str, &str, &str); 9] = [
    (Entry::NewGame(Opponent::Friend), "n", "New game", "two people, one keyboard"),
    (Entry::NewGame(Opponent::Computer), "c", "Play the computer", "from 400 to full strength"),
    (Entry::Resume, "r", "Resume", "no unfinished game"),
    (Entry::SavedGames, "s", "Saved games", "replay one, or go on with it"),
    (Entry::Analysis, "a", "Analysis board", "try moves, or type in a game"),
    (Entry::Puzzles, "p", "Puzzles", "your own mistakes first"),
    (Entry::OpenFile, "f", "Open a PGN file", ""),
    (Entry::Settings, "o", "Settings", "board, pieces, name and level"),
    (Entry::Quit, "q", "Quit", ""),
];

#[derive(Clone, Copy, Debug)]
enum Command {
    /// Open the entry with this index.
    Open(usize),
    Select(isize),
    Quit,
}

/// The first screen of `play`.
pub(crate) struct HomeScreen {
    selection: Selection,
    unfinished: Option<SavedGame>,
    /// `unfinished` has yet to be looked up, or games may have been saved since.
    is_stale: bool,
    failure: Option<Message>,
}

impl HomeScreen {
    pub(crate) fn new() -> Self {
        Self { selection: Selection::wrapping(), unfinished: None, is_stale: true, failure: None }
    }

    fn keymap(&self) -> Keymap<Command> {
        let entries = MENU.iter().enumerate();
        let letters = entries.map(|(index, (_, key, ..))| Binding::new(key, Command::Open(index)));
        Keymap::from([
            Binding::new("Up Shift-Tab", Command::Select(-1))
                .and("Down Tab", Command::Select(1))
                .footer("choose"),
            Binding::new("Enter Space", Command::Open(self.selection.index())).footer("open"),
            Binding::new("Esc", Command::Quit).footer("quit"),
        ])
        .chain(letters.collect())
        .ignoring_case()
    }

    fn open(&mut self, index: usize) -> Route {
        self.selection.select(index);
        self.is_stale = true;
        Route::Open(match MENU[index].0 {
            Entry::NewGame(opponent) => Destination::NewGameForm(opponent),
            Entry::Resume => match &self.unfinished {
                Some(game) => Destination::Resume(game.path.clone()),
                None => return Route::Stay,
            },
            Entry::SavedGames => Destination::SavedGames,
            Entry::Analysis => Destination::NewAnalysis(Box::new(GameTree::new(Position::start()))),
            Entry::Puzzles => Destination::Puzzles,
            Entry::OpenFile => Destination::OpenFile,
            Entry::Settings => Destination::Settings,
            Entry::Quit => return Route::Quit,
        })
    }

    fn items(&self) -> [MenuItem; MENU.len()] {
        MENU.map(|(entry, key, label, aside)| {
            let item = MenuItem::new(label).key(key);
            match &self.unfinished {
                Some(game) if entry == Entry::Resume => {
                    item.aside(Color::ALL.map(|side| words::player(&game.tags, side)).join(" - "))
                }
                _ => item.aside(aside),
            }
        })
    }
}

impl Screen<Chess> for HomeScreen {
    fn update(&mut self, input: Input, context: &mut Context) -> Route {
        if std::mem::take(&mut self.is_stale) {
            self.unfinished = context.app.library().latest_unfinished();
        }
        if input.is_action() {
            self.failure = None;
        }
        let command = match input {
            Input::Key(key) => self.keymap().command(key),
            Input::Failure(ref cause) => {
                self.failure = Some(Message(Tone::Warning, cause.clone()));
                None
            }
            _ => None,
        };
        match command.or_else(|| self.selection.update(&input, MENU.len()).map(Command::Open)) {
            Some(Command::Open(index)) => return self.open(index),
            Some(Command::Select(step)) => self.selection.go(Motion::Rows(step), MENU.len()),
            Some(Command::Quit) => return Route::Quit,
            None => {}
        }
        Route::Stay
    }

    fn view(&mut self, frame: &mut Frame, context: &Context, hotspots: &mut Hotspots) {
        let theme = &context.app.theme;
        let body = banner::draw(self.keymap().footer(theme.styles()), frame, theme, hotspots);
        let failure_rows = if self.failure.is_some() { 3 } else { 0 };
        let [entries, below] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(failure_rows)]).areas(body);
        let menu = Menu::new(self.items(), theme.styles());
        frame.render_stateful_widget(menu, entries, &mut self.selection);
        frame.render_widget(Messages(self.failure.as_slice(), theme), below);
    }

    fn minimum_size(&self, _: &Context) -> Size {
        SMALLEST_WINDOW
    }
}
