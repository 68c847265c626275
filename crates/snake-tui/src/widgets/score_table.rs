//! A scoreboard as a table on the screen.

use ratatui::style::Style;
use ratatui::text::Span;
use snake_core::{GameEntry, Scoreboard};
use tui_kit::widgets::{Column, Table};

use super::theme::Theme;
use crate::narration;

/// What a column shows of an entry.
#[derive(Clone, Copy, Debug)]
enum Field {
    Rank,
    Name,
    Rounds,
    Score,
    Practice,
    Length,
    Date,
    Replay,
}

/// Every column under its title, in the order of the list. A narrow window drops them from the right.
pub(crate) fn full<'a>(
    scoreboard: &'a Scoreboard,
    theme: Theme,
) -> Table<impl Fn(usize, usize) -> Span<'a>> {
    let has_rounds = scoreboard.find(|entry| entry.rounds().is_some()).is_some();
    let columns = vec![
        (Field::Rank, Column::new("Rank", 4).right_aligned()),
        (Field::Name, Column::new("Name", 20).shrinking_to(10)),
        (Field::Rounds, Column::new("Rounds", if has_rounds { 6 } else { 0 }).right_aligned()),
        (Field::Score, Column::new("Score", 6).right_aligned()),
        (Field::Practice, practice_column(scoreboard)),
        (Field::Length, Column::new("Length", 6).right_aligned()),
        (Field::Date, Column::new("Date", 10)),
        (Field::Replay, Column::new("Replay", 7)),
    ];
    table(columns, scoreboard.len(), |row| scoreboard.ranked().nth(row), theme)
}

/// Ranks, names and scores with no titles, best first.
pub(crate) fn short<'a>(
    scoreboard: &'a Scoreboard,
    theme: Theme,
) -> Table<impl Fn(usize, usize) -> Span<'a>> {
    let digits = scoreboard.ranked().map(|(_, entry)| entry.score().to_string().len()).max();
    let columns = vec![
        (Field::Rank, Column::new("", 2).right_aligned()),
        (Field::Name, Column::new("", 32).shrinking_to(4)),
        (Field::Score, Column::new("", digits.unwrap_or(0) as u16).right_aligned()),
        (Field::Practice, practice_column(scoreboard)),
    ];
    table(columns, scoreboard.len(), |row| scoreboard.best_first().nth(row), theme)
}

/// It has no width unless some entry is practice.
fn practice_column(scoreboard: &Scoreboard) -> Column {
    let mark = narration::practice_mark(scoreboard.find(GameEntry::is_practice).is_some());
    Column::new("", mark.len() as u16)
}

fn table<'a>(
    columns: Vec<(Field, Column)>,
    row_count: usize,
    ranked_entry: impl Fn(usize) -> Option<(usize, &'a GameEntry)>,
    theme: Theme,
) -> Table<impl Fn(usize, usize) -> Span<'a>> {
    let (fields, columns): (Vec<Field>, Vec<Column>) = columns.into_iter().unzip();
    let cell = move |row: usize, column: usize| {
        let Some((rank, entry)) = ranked_entry(row) else { return Span::default() };
        let style = if entry.is_practice() { theme.muted() } else { Style::new() };
        Span::styled(text(fields[column], rank, entry), style)
    };
    Table::new(columns, row_count, cell, theme.styles())
}

fn text(field: Field, rank: usize, entry: &GameEntry) -> String {
    match field {
        Field::Rank => rank.to_string(),
        Field::Name => entry.name().to_owned(),
        Field::Rounds => narration::rounds(entry),
        Field::Score => entry.score().to_string(),
        Field::Practice => narration::practice_mark(entry.is_practice()).to_owned(),
        Field::Length => entry.length().to_string(),
        Field::Date => entry.date().to_string(),
        Field::Replay => narration::replay_status(entry).to_owned(),
    }
}
