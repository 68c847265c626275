//! Rows under the titles of their columns.

use cli_support::text::printable;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{self, Row, StatefulWidget};

use super::columns::{self, Column};
use super::selection::Selection;
use crate::screen::Input;
use crate::styles::Styles;
use crate::text::truncate;

/// A table of any length: only the cells in view are asked for. It has a row of titles unless they
/// are all empty.
///
/// ```
/// use ratatui::{buffer::Buffer, layout::Rect, widgets::StatefulWidget};
/// use tui_kit::Styles;
/// use tui_kit::widgets::{Column, Table, TableState};
///
/// let columns = vec![Column::new("n", 7).right_aligned(), Column::new("Square", 14)];
/// let cell = |row: usize, column: usize| row.pow(column as u32 + 1).to_string().into();
/// let mut state = TableState::default();
/// state.selection.select(50_000);
///
/// let mut buffer = Buffer::empty(Rect::new(0, 0, 30, 10));
/// let table = Table::new(columns, 1_000_000, cell, Styles::default());
/// table.render(buffer.area, &mut buffer, &mut state);
/// assert_eq!(state.column_width(1), 14);
/// ```
#[derive(Clone, Debug)]
pub struct Table<F> {
    columns: Vec<Column>,
    row_count: usize,
    cell: F,
    gap: u16,
    styles: Styles,
}

/// What lasts of a [`Table`] from frame to frame.
#[derive(Clone, Debug, Default)]
pub struct TableState {
    /// The selected row.
    pub selection: Selection,
    /// Where each column's title was last drawn. One that was left out has no width.
    titles: Vec<Rect>,
}

/// What was clicked in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableEvent {
    /// The row with this index, which is now the selected one.
    Row(usize),
    /// The title of the column with this index.
    Title(usize),
}

impl TableState {
    /// Moves the selection as [`Selection::update`] does, and says what was clicked.
    pub fn update<T>(&mut self, input: &Input<T>, row_count: usize) -> Option<TableEvent> {
        if let Input::Press { cell, .. } = *input
            && let Some(column) = self.titles.iter().position(|title| title.contains(cell))
        {
            return Some(TableEvent::Title(column));
        }
        self.selection.update(input, row_count).map(TableEvent::Row)
    }

    /// How wide a column was last drawn; 0 if it was left out.
    pub fn column_width(&self, column: usize) -> u16 {
        self.titles.get(column).map_or(0, |title| title.width)
    }

    /// Each row in view, with the place of its cell in `column`: for drawing what is not text.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = (usize, Rect)> + use<> {
        let Rect { x, width, .. } = self.titles.get(column).copied().unwrap_or_default();
        self.selection.rows().map(move |(row, area)| (row, Rect { x, width, ..area }))
    }
}

impl<'a, F: Fn(usize, usize) -> Span<'a>> Table<F> {
    /// A table whose `cell` function gives the text at a row and a column. That may be untrusted,
    /// and is cut to fit.
    pub fn new(columns: Vec<Column>, row_count: usize, cell: F, styles: Styles) -> Self {
        Self { columns, row_count, cell, gap: 2, styles }
    }

    /// Sets the space between two columns, which is 2 otherwise.
    pub fn gap(self, gap: u16) -> Self {
        Self { gap, ..self }
    }

    /// A row with the `content` of each column that has a width.
    fn row(&self, widths: &[u16], content: impl Fn(usize) -> Span<'a>) -> Row<'static> {
        let shown = widths.iter().enumerate().filter(|&(_, &width)| width > 0);
        Row::new(shown.map(|(column, &width)| {
            let span = content(column);
            let text = printable(&span.content);
            let text = truncate(&text, width.into(), self.styles.charset).into_owned();
            Line::from(Span::styled(text, span.style)).alignment(self.columns[column].alignment)
        }))
    }

    fn title(&self, column: usize) -> Span<'a> {
        let Column { title, is_highlighted, .. } = &self.columns[column];
        let style = if *is_highlighted { self.styles.accent } else { self.styles.quiet };
        Span::styled(title.clone(), style)
    }
}

impl<'a, F: Fn(usize, usize) -> Span<'a>> StatefulWidget for Table<F> {
    type State = TableState;

    fn render(self, area: Rect, buffer: &mut Buffer, state: &mut TableState) {
        let has_titles = self.columns.iter().any(|column| !column.title.is_empty());
        let titles = Rect { height: area.height.min(has_titles.into()), ..area };
        let body = Rect { y: titles.bottom(), height: area.height - titles.height, ..area };
        let widths = columns::widths(&self.columns, area.width, self.gap);
        state.titles = title_areas(&widths, self.gap, titles);

        let in_view = state.selection.lay_out(body, self.row_count);
        let selected = state.selection.index() - in_view.start;
        let rows = in_view.map(|row| self.row(&widths, |column| (self.cell)(row, column)));
        let mut table =
            widgets::Table::new(rows, widths.iter().copied().filter(|&width| width > 0))
                .column_spacing(self.gap)
                .row_highlight_style(self.styles.selected);
        if has_titles {
            table = table.header(self.row(&widths, |column| self.title(column)));
        }
        table.render(area, buffer, &mut widgets::TableState::new().with_selected(selected));
    }
}

fn title_areas(widths: &[u16], gap: u16, row: Rect) -> Vec<Rect> {
    let mut areas = Vec::new();
    let mut x = row.x;
    for &width in widths {
        areas.push(Rect { x, width, ..row });
        if width > 0 {
            x = x.saturating_add(width + gap);
        }
    }
    areas
}
