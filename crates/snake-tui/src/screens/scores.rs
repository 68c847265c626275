//! The screen of high scores.

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Text};
use snake_core::{Direction, GameEntry, Scoreboard, TableId};
use tui_kit::text;
use tui_kit::widgets::{Dialog, centered};

use super::{Context, Route, Screen, cycle};
use crate::narration;
use crate::storage::ScoreChange;
use crate::widgets::figures::figure;
use crate::widgets::keys::{Command, Input, KeyHint, Keymap};
use crate::widgets::layout::{self, Layout};
use crate::widgets::name_prompt::{self, NamePrompt};
use crate::widgets::score_columns::Columns;

const NAME_WIDTH: usize = 20;
/// The rows, their heading and the border.
const SIZE: Size = Size::new(76, Scoreboard::CAPACITY as u16 + 3);
/// The text of a popup, which suits the narrowest window.
const POPUP_WIDTH: usize = 34;

/// A question about an entry. It holds the entry, whose rank another game may change meanwhile.
#[derive(Debug)]
enum Question {
    Remove(GameEntry),
    Rename(GameEntry, NamePrompt),
}

#[derive(Debug)]
pub(crate) struct ScoresScreen {
    /// The table that was opened, which is listed even while it is empty.
    home: TableId,
    table: TableId,
    selected_rank: usize,
    /// Whether Enter races the entry's ghost, and does not show its replay.
    is_choosing_ghost: bool,
    question: Option<Question>,
}

impl ScoresScreen {
    pub(crate) fn new(table: TableId, selected_rank: usize, context: &mut Context) -> Self {
        context.profile.refresh();
        context.profile.set_scores_reversed(false);
        Self { home: table.clone(), table, selected_rank, is_choosing_ghost: false, question: None }
    }

    pub(crate) fn choosing_ghost(context: &mut Context) -> Self {
        Self { is_choosing_ghost: true, ..Self::new(context.first_table(), 1, context) }
    }

    fn execute(&mut self, command: Command, context: &mut Context) -> Option<Route> {
        let board = context.profile.scores().table(&self.table);
        let rank = self.rank(board);
        let selected = board.get(rank).cloned();
        match command {
            Command::Go(way @ (Direction::Up | Direction::Down)) => {
                let towards_best = (way == Direction::Up) != board.is_reversed();
                self.selected_rank = if towards_best { rank - 1 } else { rank + 1 };
            }
            Command::Go(way) => {
                let (tables, index) = self.tables(context);
                let next = tables[cycle(index, way == Direction::Right, tables.len())].clone();
                (self.table, self.selected_rank) = (next, 1);
            }
            Command::Reverse => {
                let are_reversed = context.profile.are_scores_reversed();
                context.profile.set_scores_reversed(!are_reversed);
            }
            Command::Remove => self.question = selected.map(Question::Remove),
            Command::No => {
                let prompt = NamePrompt::new(selected.as_ref()?.name());
                self.question = Some(Question::Rename(selected?, prompt));
            }
            Command::Accept if !self.is_choosing_ghost => {
                return Some(Route::Watch(Box::new(context.verified_replay(&selected?)?)));
            }
            Command::Accept | Command::RaceGhost => {
                let replay = context.verified_replay(&selected?)?;
                return context.race(replay, &self.table);
            }
            Command::ShowMenu => return Some(Route::Menu),
            Command::Back => return Some(Route::Back),
            Command::Quit => return Some(Route::Quit),
            _ => {}
        }
        None
    }

    /// The selection, kept within a table that may have shrunk.
    fn rank(&self, board: &Scoreboard) -> usize {
        self.selected_rank.min(board.len()).max(1)
    }

    /// The tables to leaf through, and which of them is shown.
    fn tables<'a>(&'a self, context: &'a Context) -> (Vec<&'a TableId>, usize) {
        let stored = context.profile.scores().tables().map(|(table, _)| table);
        let mut tables: Vec<&TableId> = stored.chain([&self.home, &self.table]).collect();
        tables.sort();
        tables.dedup();
        let index = tables.partition_point(|&table| *table < self.table);
        (tables, index)
    }

    fn draw_question(&self, frame: &mut Frame, layout: &Layout, in_view: Rect) {
        let theme = layout.theme;
        let about = |entry: &GameEntry| {
            let line = format!("{} points by {}", entry.score(), entry.name());
            text::fit(&line, POPUP_WIDTH, theme.charset)
        };
        match &self.question {
            Some(Question::Remove(entry)) => {
                let lines = Text::from_iter([about(entry), "Remove it for good? (y/n)".to_owned()]);
                let dialog =
                    Dialog::new("Remove", lines, theme.charset).border_style(theme.alarm());
                layout.popup(frame, dialog, in_view);
            }
            Some(Question::Rename(entry, prompt)) => {
                let dialog = Dialog::new(
                    "Rename",
                    Text::from_iter([about(entry), String::new()]),
                    theme.charset,
                );
                if let Some(row) = layout.popup(frame, dialog, in_view).rows().next_back() {
                    prompt.view(frame, row, theme);
                }
            }
            None => {}
        }
    }
}

impl Screen for ScoresScreen {
    fn update(&mut self, input: Input, _now: Instant, context: &mut Context) -> Option<Route> {
        let change = match (&mut self.question, input) {
            (None, Input::Command(command)) => return self.execute(command, context),
            // Only `y` removes: Enter, which plays a replay here, is too easily pressed.
            (Some(Question::Remove(entry)), Input::Command(command)) => {
                (command == Command::Yes).then(|| ScoreChange::remove(&self.table, entry))
            }
            (Some(Question::Rename(entry, prompt)), input) => {
                let name = prompt.update(input).break_value()?;
                name.map(|name| ScoreChange::rename(&self.table, entry, &name))
            }
            _ => return None,
        };
        self.question = None;
        context.profile.change_scores(change);
        None
    }

    fn keymap(&self) -> Keymap {
        if let Some(Question::Rename(..)) = self.question { Keymap::Typing } else { Keymap::Scores }
    }

    fn body_size(&self, context: &Context) -> Size {
        layout::flexible(SIZE, context.window)
    }

    fn hints(&self, _context: &Context) -> Vec<KeyHint> {
        const TABLE: KeyHint = ("Left/Right", "table");
        const BACK: KeyHint = ("Esc", "back");
        match self.question {
            Some(Question::Remove(_)) => vec![("y", "remove"), ("n", "keep")],
            Some(Question::Rename(..)) => name_prompt::HINTS.into(),
            None if self.is_choosing_ghost => {
                vec![("Enter", "race this score"), TABLE, ("?", "help"), BACK]
            }
            None => {
                vec![
                    ("Enter", "replay"),
                    TABLE,
                    ("r", "reverse"),
                    ("g", "ghost"),
                    ("x", "remove"),
                    ("?", "help"),
                    BACK,
                ]
            }
        }
    }

    fn view(&self, frame: &mut Frame, layout: &Layout, context: &Context) {
        let (theme, board) = (layout.theme, context.profile.scores().table(&self.table));
        let (tables, index) = self.tables(context);
        let title = if self.is_choosing_ghost { "Choose a ghost" } else { "High scores" };
        let order = if context.profile.are_scores_reversed() { ", lowest first" } else { "" };
        let place = figure("Table", format!("{} of {}", index + 1, tables.len()), 0);
        layout.header(frame, &[title, order].concat(), &[place]);
        let block = theme.panel(&narration::table_title(&self.table));
        let inside = block.inner(layout.body);
        frame.render_widget(block, layout.body);
        if board.is_empty() {
            return frame.render_widget("No scores yet", centered(inside, Size::new(13, 1)));
        }

        let columns = Columns::new(NAME_WIDTH, theme.charset);
        frame.render_widget(
            Line::styled(format!(" {}", columns.heading()), theme.muted()),
            Rect { height: 1, ..inside },
        );
        let selected = board.ranked().position(|(rank, _)| rank == self.rank(board)).unwrap_or(0);
        let rows =
            board.ranked().map(|(rank, entry)| format!(" {}", columns.row(rank, entry)).into());
        let area = Rect { y: inside.y + 1, ..inside }.intersection(inside);
        let selected_row = layout::list(frame, area, rows.collect(), selected, theme);
        self.draw_question(frame, layout, selected_row);
    }
}
