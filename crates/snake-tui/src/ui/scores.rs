//! The screen of high scores.

use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Text};
use snake_core::{Direction, GameEntry, Scoreboard, Table};
use terminal_session::text;
use terminal_session::widgets::{Dialog, centered};

use super::keys::{Command, Hint};
use super::page::Page;
use super::score_columns::Columns;
use crate::storage::ScoreFile;

const NAME_WIDTH: usize = 20;
/// The rows, their heading and the border.
pub(super) const SIZE: Size = Size::new(66, Scoreboard::CAPACITY as u16 + 3);

/// What the screen asks of the program around it.
#[derive(Debug)]
pub(super) enum Request {
    Back,
    Quit,
    Watch(GameEntry),
    Remove(Table, GameEntry),
}

#[derive(Clone, Debug)]
pub(super) struct ScoresScreen {
    /// The table of the game being played, which is listed even while it is empty.
    home: Table,
    table: Table,
    selected_rank: usize,
    is_reversed: bool,
    is_confirming: bool,
}

impl ScoresScreen {
    pub(super) fn new(table: Table, selected_rank: usize) -> Self {
        Self { home: table, table, selected_rank, is_reversed: false, is_confirming: false }
    }

    pub(super) fn update(&mut self, command: Command, scores: &ScoreFile) -> Option<Request> {
        let board = scores.table(self.table);
        let (rank, selected) = (self.rank(board), board.get(self.rank(board)));
        if std::mem::take(&mut self.is_confirming) {
            // Only `y` removes: Enter, which plays a replay here, is too easily pressed.
            let confirmed = selected.filter(|_| command == Command::Yes);
            return confirmed.map(|entry| Request::Remove(self.table, entry.clone()));
        }
        match command {
            Command::Go(way @ (Direction::Up | Direction::Down)) => {
                let towards_best = (way == Direction::Up) != self.is_reversed;
                self.selected_rank = if towards_best { rank - 1 } else { rank + 1 };
            }
            Command::Go(way) => {
                let (tables, index) = self.tables(scores);
                let offset = if way == Direction::Right { 1 } else { tables.len() - 1 };
                (self.table, self.selected_rank) = (tables[(index + offset) % tables.len()], 1);
            }
            Command::Reverse => self.is_reversed = !self.is_reversed,
            Command::Remove => self.is_confirming = selected.is_some(),
            Command::Accept => return selected.cloned().map(Request::Watch),
            Command::Back => return Some(Request::Back),
            Command::Quit => return Some(Request::Quit),
            _ => {}
        }
        None
    }

    pub(super) fn hints(&self) -> &'static [Hint] {
        if self.is_confirming {
            return &[("y", "remove"), ("n", "keep")];
        }
        &[
            ("Enter", "replay"),
            ("Left/Right", "table"),
            ("r", "reverse"),
            ("x", "remove"),
            ("?", "help"),
            ("Esc", "back"),
        ]
    }

    pub(super) fn view(&self, frame: &mut Frame, page: &Page, scores: &ScoreFile) {
        let (theme, board) = (page.theme, scores.table(self.table));
        let (tables, index) = self.tables(scores);
        let title = if self.is_reversed { "High scores, lowest first" } else { "High scores" };
        page.header(frame, title, &[("Table", format!("{} of {}", index + 1, tables.len()))]);
        let name = Line::styled(format!(" {} ", self.table), theme.accent()).centered();
        let block = theme.charset.block().border_style(theme.muted()).title(name);
        let inside = block.inner(page.body);
        frame.render_widget(block, page.body);
        if board.is_empty() {
            frame.render_widget("No scores yet", centered(inside, Size::new(13, 1)));
            return;
        }

        let columns = Columns::new(NAME_WIDTH, theme.charset);
        let ranked = if self.is_reversed { board.lowest_first() } else { board.best_first() };
        let mut lines = vec![Line::styled(format!(" {}", columns.heading()), theme.muted())];
        let mut selected_row = Rect::ZERO;
        for ((rank, entry), row) in ranked.into_iter().zip(inside.rows().skip(1)) {
            let mut style = Style::new();
            if rank == self.rank(board) {
                (style, selected_row) = (theme.selected(), row);
            }
            let line = text::pad(&format!(" {}", columns.row(rank, entry)), inside.width.into());
            lines.push(Line::styled(line, style));
        }
        frame.render_widget(Text::from(lines), inside);

        if self.is_confirming {
            let question = format!("Remove rank {} for good? (y/n)", self.rank(board));
            let dialog = Dialog::new("", question, theme.charset).border_style(theme.alarm());
            page.dialog(frame, dialog, selected_row);
        }
    }

    /// The selection, kept within a table that may have shrunk.
    fn rank(&self, board: &Scoreboard) -> usize {
        self.selected_rank.min(board.len()).max(1)
    }

    /// The tables to leaf through, and which of them is shown.
    fn tables(&self, scores: &ScoreFile) -> (Vec<Table>, usize) {
        let mut tables: Vec<Table> =
            scores.tables().map(|(table, _)| table).chain([self.home, self.table]).collect();
        tables.sort();
        tables.dedup();
        let index = tables.partition_point(|&table| table < self.table);
        (tables, index)
    }
}
