//! The columns of a table, and how they share its width.

use std::cmp::Reverse;

use ratatui::layout::Alignment;

/// A column of a [`Table`](super::Table).
#[derive(Clone, Debug)]
pub struct Column {
    pub(super) title: String,
    pub(super) alignment: Alignment,
    pub(super) is_highlighted: bool,
    widest: u16,
    narrowest: u16,
    priority: u8,
}

impl Column {
    /// A column of `width`. One of width 0 is never shown.
    pub fn new(title: impl Into<String>, width: u16) -> Self {
        Self {
            title: title.into(),
            alignment: Alignment::Left,
            is_highlighted: false,
            widest: width,
            narrowest: width,
            priority: 0,
        }
    }

    /// Lets the column shrink to `narrowest` to make room for others.
    pub fn shrinking_to(self, narrowest: u16) -> Self {
        Self { narrowest: narrowest.min(self.widest), ..self }
    }

    /// Where not all columns fit, those of the highest priority are shown, and among equals those
    /// on the left. It is 0 unless set.
    pub fn priority(self, priority: u8) -> Self {
        Self { priority, ..self }
    }

    /// Aligns the title and the cells on the right, as suits numbers.
    pub fn right_aligned(self) -> Self {
        Self { alignment: Alignment::Right, ..self }
    }

    /// Makes the title stand out, as when the rows are sorted by this column.
    pub fn highlighted(self, is_highlighted: bool) -> Self {
        Self { is_highlighted, ..self }
    }
}

/// The width of each of `columns` within `room`, with a `gap` between; 0 for one that is left out.
pub(super) fn widths(columns: &[Column], room: u16, gap: u16) -> Vec<u16> {
    let mut by_priority: Vec<usize> = (0..columns.len()).collect();
    by_priority.retain(|&index| columns[index].widest > 0);
    by_priority.sort_by_key(|&index| Reverse(columns[index].priority));

    let mut widths = vec![0; columns.len()];
    let mut shown = Vec::new();
    // The last column needs no gap after it.
    let mut spare = room.saturating_add(gap);
    for index in by_priority {
        let narrowest = columns[index].narrowest;
        let Some(rest) = spare.checked_sub(narrowest.saturating_add(gap)) else { break };
        spare = rest;
        widths[index] = narrowest;
        shown.push(index);
    }

    // What is left over goes round to those that can use it.
    while spare > 0 && !shown.is_empty() {
        shown.retain(|&index| widths[index] < columns[index].widest);
        for &index in shown.iter().take(spare.into()) {
            widths[index] += 1;
            spare -= 1;
        }
    }
    widths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_shrink_and_then_leave_by_priority() {
        let columns = [
            Column::new("Date", 10),
            Column::new("Empty", 0).priority(9),
            Column::new("White", 20).shrinking_to(8).priority(1),
            Column::new("Black", 12).shrinking_to(8).priority(1),
        ];
        assert_eq!(widths(&columns, 80, 2), [10, 0, 20, 12]);
        assert_eq!(widths(&columns, 33, 2), [10, 0, 10, 9]);
        assert_eq!(widths(&columns, 29, 2), [0, 0, 15, 12]);
        assert_eq!(widths(&columns, 0, 2), [0, 0, 0, 0]);
    }
}
