//! The title screen, and the screens that it opens.

mod form;
mod saved;
#[cfg(test)]
mod tests;

use chess_core::{Color, Role, Square};
use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use terminal_session::text::{truncate, wrap};
use terminal_session::{KeyCode, widgets};

use self::form::Form;
use self::saved::SavedGames;
use crate::narration;
use crate::screens::{self, Context, GameList, Hotspots, Input, Screen, Step, Target, Theme};
use crate::storage::library::{self, SavedGame};

const PAGE: Size = Size::new(60, 18);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Entry {
    TwoPlayers,
    Computer,
    Resume,
    SavedGames,
    Quit,
}

/// Each entry with its key and its label.
const MENU: [(Entry, char, &str); 5] = [
    (Entry::TwoPlayers, 'n', "New game"),
    (Entry::Computer, 'c', "Play the computer"),
    (Entry::Resume, 'r', "Resume"),
    (Entry::SavedGames, 's', "Saved games"),
    (Entry::Quit, 'q', "Quit"),
];

/// The first screen of `play`.
pub(crate) struct Title {
    /// An index into [`MENU`].
    selected: usize,
    unfinished: Option<SavedGame>,
    /// Games may have been saved since `unfinished` was looked up.
    is_stale: bool,
    error: Option<String>,
}

impl Title {
    pub(crate) fn new() -> Self {
        Self { selected: 0, unfinished: None, is_stale: true, error: None }
    }

    fn choose(&mut self, index: usize, context: &Context) -> Step {
        (self.selected, self.is_stale) = (index, true);
        let opened: anyhow::Result<Box<dyn Screen>> = match (MENU[index].0, &self.unfinished) {
            (Entry::TwoPlayers, _) => Ok(Box::new(Form::for_two())),
            (Entry::Computer, _) => Ok(Box::new(Form::against_the_computer())),
            (Entry::Resume, Some(game)) => {
                crate::commands::play::resumed_game(&game.path, context.now)
            }
            (Entry::Resume, None) => return Step::Stay,
            (Entry::SavedGames, _) => Ok(Box::new(GameList::new(
                "Saved games, with * for unfinished".into(),
                SavedGames::read(),
            ))),
            (Entry::Quit, _) => return Step::Quit,
        };
        self.error = opened.as_ref().err().map(|error| format!("{error:#}"));
        opened.map_or(Step::Stay, Step::Open)
    }

    fn aside(&self, entry: Entry) -> String {
        match (entry, &self.unfinished) {
            (Entry::TwoPlayers, _) => "two people, one keyboard".to_owned(),
            (Entry::Computer, _) => "eight levels".to_owned(),
            (Entry::Resume, None) => "no unfinished game".to_owned(),
            (Entry::Resume, Some(game)) => {
                Color::ALL.map(|side| narration::player(&game.tags, side)).join(" - ")
            }
            (Entry::SavedGames, _) => "replay one, or go on with it".to_owned(),
            (Entry::Quit, _) => String::new(),
        }
    }
}

impl Screen for Title {
    fn update(&mut self, input: Input, context: &Context) -> Step {
        if std::mem::take(&mut self.is_stale) {
            self.unfinished = library::latest_unfinished();
        }
        let key = match input {
            Input::Key(key) => key.code,
            Input::Press(Target::Item(index)) => return self.choose(index, context),
            _ => return Step::Stay,
        };
        self.error = None;
        match key {
            KeyCode::Up | KeyCode::BackTab => {
                self.selected = (self.selected + MENU.len() - 1) % MENU.len();
            }
            KeyCode::Down | KeyCode::Tab => self.selected = (self.selected + 1) % MENU.len(),
            KeyCode::Enter | KeyCode::Char(' ') => return self.choose(self.selected, context),
            KeyCode::Esc => return Step::Quit,
            KeyCode::Char(letter) => {
                if let Some(index) =
                    MENU.iter().position(|entry| entry.1.eq_ignore_ascii_case(&letter))
                {
                    return self.choose(index, context);
                }
            }
            _ => {}
        }
        Step::Stay
    }

    fn view(&self, frame: &mut Frame, Context { theme, .. }: &Context) -> Hotspots {
        let (body, footer) = draw_backdrop(frame, theme);
        let mut hotspots = Hotspots::default();
        let mut rows = body.rows();
        for ((index, (entry, key, label)), row) in MENU.into_iter().enumerate().zip(&mut rows) {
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

/// Draws the six pieces over the game's name, and returns the places of a body and a footer.
fn draw_backdrop(frame: &mut Frame, theme: &Theme) -> (Rect, Rect) {
    let page = widgets::centered(frame.area(), PAGE);
    let rank = [Role::Rook, Role::Knight, Role::Queen, Role::King, Role::Bishop, Role::Pawn];
    for ((file, role), side) in
        (0..).zip(rank).zip([Color::White, Color::Black].into_iter().cycle())
    {
        let cells = Rect::new(page.x + 10 * u16::from(file), page.y, 10, 5);
        if let Some(square) = Square::new(file, 0) {
            screens::draw_portrait(role.of(side), square, cells, theme, frame.buffer_mut());
        }
    }
    let rows = |top, height| Rect { y: page.y + top, height, ..page };
    frame.render_widget(Line::from("C  H  E  S  S").bold().centered(), rows(6, 1));
    (widgets::centered(rows(8, 9), Size::new(52, 9)), rows(17, 1))
}
