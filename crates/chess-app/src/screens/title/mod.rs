//! The title screen.

#[cfg(test)]
mod tests;

use chess_core::tree::GameTree;
use chess_core::{Color, Position};
use cli_support::text::printable;
use ratatui::Frame;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use tui_kit::text::{truncate, wrap};
use tui_kit::{KeyCode, widgets};

use super::{Destination, Route, Screen};
use crate::widgets::backdrop;
use crate::widgets::event::{Context, Hotspots, Input, Target};
use crate::words;
use chess_files::library::SavedGame;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Entry {
    TwoPlayers,
    Computer,
    Resume,
    SavedGames,
    Analysis,
    Puzzles,
    Settings,
    Quit,
}

/// Each entry with its key and its label.
const MENU: &[(Entry, char, &str)] = &[
    (Entry::TwoPlayers, 'n', "New game"),
    (Entry::Computer, 'c', "Play the computer"),
    (Entry::Resume, 'r', "Resume"),
    (Entry::SavedGames, 's', "Saved games"),
    (Entry::Analysis, 'a', "Analysis board"),
    (Entry::Puzzles, 'p', "Puzzles"),
    (Entry::Settings, 'o', "Settings"),
    (Entry::Quit, 'q', "Quit"),
];

/// The first screen of `play`.
pub struct Title {
    /// An index into [`MENU`].
    selected: usize,
    unfinished: Option<SavedGame>,
    /// Games may have been saved since `unfinished` was looked up.
    is_stale: bool,
    error: Option<String>,
}

impl Title {
    pub fn new() -> Self {
        Self { selected: 0, unfinished: None, is_stale: true, error: None }
    }

    fn choose(&mut self, index: usize) -> Route {
        (self.selected, self.is_stale) = (index, true);
        Route::Open(match (MENU[index].0, &self.unfinished) {
            (Entry::TwoPlayers, _) => Destination::NewGameForm { against_computer: false },
            (Entry::Computer, _) => Destination::NewGameForm { against_computer: true },
            (Entry::Resume, Some(game)) => Destination::SavedGame(game.path.clone()),
            (Entry::Resume, None) => return Route::Stay,
            (Entry::SavedGames, _) => Destination::SavedGames,
            (Entry::Analysis, _) => {
                Destination::Analysis(Box::new(GameTree::new(Position::start())))
            }
            (Entry::Puzzles, _) => Destination::Puzzles(None),
            (Entry::Settings, _) => Destination::Settings,
            (Entry::Quit, _) => return Route::Quit,
        })
    }

    fn aside(&self, entry: Entry) -> String {
        match (entry, &self.unfinished) {
            (Entry::TwoPlayers, _) => "two people, one keyboard".to_owned(),
            (Entry::Computer, _) => "from 400 to full strength".to_owned(),
            (Entry::Resume, None) => "no unfinished game".to_owned(),
            (Entry::Resume, Some(game)) => {
                Color::ALL.map(|side| words::player(&game.tags, side)).join(" - ")
            }
            (Entry::SavedGames, _) => "replay one, or go on with it".to_owned(),
            (Entry::Analysis, _) => "try moves, or type in a game".to_owned(),
            (Entry::Puzzles, _) => "your own mistakes first".to_owned(),
            (Entry::Settings, _) => "board, pieces, name and level".to_owned(),
            (Entry::Quit, _) => String::new(),
        }
    }
}

impl Screen for Title {
    fn update(&mut self, input: Input, context: &Context) -> Route {
        if std::mem::take(&mut self.is_stale) {
            self.unfinished = context.library.latest_unfinished();
        }
        let key = match input {
            Input::Key(key) => key.code,
            Input::Press(Target::Item(index)) => return self.choose(index),
            Input::Failure(cause) => {
                self.error = Some(cause);
                return Route::Stay;
            }
            _ => return Route::Stay,
        };
        self.error = None;
        match key {
            KeyCode::Up | KeyCode::BackTab => {
                self.selected = (self.selected + MENU.len() - 1) % MENU.len();
            }
            KeyCode::Down | KeyCode::Tab => self.selected = (self.selected + 1) % MENU.len(),
            KeyCode::Enter | KeyCode::Char(' ') => return self.choose(self.selected),
            KeyCode::Esc => return Route::Quit,
            KeyCode::Char(letter) => {
                if let Some(index) =
                    MENU.iter().position(|entry| entry.1.eq_ignore_ascii_case(&letter))
                {
                    return self.choose(index);
                }
            }
            _ => {}
        }
        Route::Stay
    }

    fn view(&self, frame: &mut Frame, Context { theme, .. }: &Context) -> Hotspots {
        let (body, footer) = backdrop::draw(frame, theme);
        let mut hotspots = Hotspots::default();
        let mut rows = body.rows();
        for ((index, &(entry, key, label)), row) in MENU.iter().enumerate().zip(&mut rows) {
            let style = if index == self.selected { theme.accent.reversed() } else { Style::new() };
            let aside = truncate(&printable(&self.aside(entry)), 30, theme.charset).into_owned();
            let line = Line::from(vec![
                Span::styled(format!("{key} "), theme.accent),
                Span::styled(format!(" {label:<18}"), style),
                Span::styled(format!(" {aside}"), theme.quiet),
            ]);
            frame.render_widget(line, row);
            hotspots.add_item(row, index);
        }
        let error = printable(self.error.as_deref().unwrap_or_default());
        for (line, row) in wrap(&error, body.width.into()).into_iter().zip(rows) {
            frame.render_widget(Span::styled(line, theme.warning), row);
        }
        let keys =
            [(theme.charset.pick("↑↓", "Up/Down"), "choose"), ("Enter", "open"), ("Esc", "quit")];
        frame.render_widget(
            widgets::key_hints(&keys, theme.accent, footer.width).centered(),
            footer,
        );
        hotspots
    }
}
