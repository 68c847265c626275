//! The columns of a table of scores.

use ratatui::text::Span;
use snake_core::GameEntry;
use tui_kit::widgets::Column;

use crate::narration;

/// All the columns. A narrow window drops them from the right.
pub(crate) fn columns() -> Vec<Column> {
    vec![
        Column::new("Rank", 4).right_aligned(),
        Column::new("Name", 20).shrinking_to(14),
        Column::new("Score", 6).right_aligned(),
        Column::new("Length", 6).right_aligned(),
        Column::new("Date", 10),
        Column::new("Replay", 7),
        Column::new("", 8),
    ]
}

/// The first three columns, with no titles, within `width`.
pub(crate) fn short_columns(width: u16) -> Vec<Column> {
    vec![
        Column::new("", 4).right_aligned(),
        Column::new("", width.saturating_sub(15)),
        Column::new("", 6).right_aligned(),
    ]
}

/// What the column with that index shows of an entry.
pub(crate) fn cell(rank: usize, entry: &GameEntry, column: usize) -> Span<'_> {
    match column {
        0 => rank.to_string().into(),
        1 => entry.name().into(),
        2 => entry.score().to_string().into(),
        3 => entry.length().to_string().into(),
        4 => entry.date().to_string().into(),
        5 => narration::replay_status(entry).into(),
        _ => narration::practice_mark(entry).into(),
    }
}
