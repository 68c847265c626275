//! Which row of a list is selected, and which rows are in view.

use std::ops::Range;

use ratatui::layout::{Position, Rect};

use crate::keymap::{Binding, Keymap};
use crate::screen::Input;

/// A way to move through rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// By this many rows, down if positive.
    Rows(isize),
    /// By this many times the rows in view.
    Pages(isize),
    /// To the first row.
    First,
    /// To the last row.
    Last,
}

impl Motion {
    /// The usual keys. A screen puts them in its footer and help with [`Keymap::showing`].
    pub fn keymap() -> Keymap<Self> {
        Keymap::from([
            Binding::new("Up", Self::Rows(-1))
                .and("Down", Self::Rows(1))
                .footer("choose")
                .help("Choose. So do the wheel, PgUp, PgDn, Home and End."),
            Binding::new("PgUp", Self::Pages(-1)).and("PgDn", Self::Pages(1)),
            Binding::new("Home", Self::First).and("End", Self::Last),
        ])
    }

    /// The motion of one of the usual keys, or of the wheel.
    pub(super) fn of<T>(input: &Input<T>) -> Option<Self> {
        match *input {
            Input::Key(key) => Self::keymap().command(key),
            Input::Wheel(rows) => Some(Self::Rows(rows)),
            _ => None,
        }
    }

    /// Where this leads from `index`, stopping at 0 and at `last`.
    pub fn apply(self, index: usize, last: usize, page: u16) -> usize {
        let target = match self {
            Self::Rows(rows) => index.saturating_add_signed(rows),
            Self::Pages(pages) => index.saturating_add_signed(pages * page.max(1) as isize),
            Self::First => 0,
            Self::Last => last,
        };
        target.min(last)
    }
}

/// The selected row of a [`Menu`](super::Menu) or a [`Table`](super::Table). It is kept in the
/// middle of the view where there are rows enough.
///
/// The rows themselves are the screen's, and may change at any time, so methods take their `count`.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    index: usize,
    wraps: bool,
    /// Where the rows were last drawn, and which they were.
    area: Rect,
    in_view: Range<usize>,
}

impl Selection {
    /// A selection that goes round from the last row to the first. The default one stops there.
    pub fn wrapping() -> Self {
        Self { wraps: true, ..Self::default() }
    }

    /// The index of the selected row; 0 if there are none.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Selects a row. An index past the end becomes the last at the next update or drawing.
    pub fn select(&mut self, index: usize) {
        self.index = index;
    }

    /// Moves among `count` rows, for a screen that has keys of its own for that.
    pub fn go(&mut self, motion: Motion, count: usize) {
        self.keep_within(count);
        self.index = match motion {
            Motion::Rows(step) if self.wraps => cycle(self.index, step, count),
            _ => motion.apply(self.index, count.saturating_sub(1), self.area.height),
        };
    }

    /// Follows [the usual keys](Motion::keymap), the wheel and clicks. Returns a row that was
    /// clicked, which is then the selected one.
    pub fn update<T>(&mut self, input: &Input<T>, count: usize) -> Option<usize> {
        self.keep_within(count);
        match *input {
            Input::Press { cell, .. } => {
                self.index = self.row_at(cell).filter(|&row| row < count)?;
                return Some(self.index);
            }
            // A wheel turns several times at a touch, and would spin a list that goes round.
            Input::Wheel(rows) => {
                self.index = self.index.saturating_add_signed(rows);
                self.keep_within(count);
            }
            _ => self.go(Motion::of(input)?, count),
        }
        None
    }

    /// Where the selected row was last drawn.
    pub fn selected_area(&self) -> Rect {
        self.rows().find(|&(index, _)| index == self.index).map(|(_, row)| row).unwrap_or_default()
    }

    /// Scrolls `count` rows within `area`, and returns those in view.
    pub(super) fn lay_out(&mut self, area: Rect, count: usize) -> Range<usize> {
        self.keep_within(count);
        let height = usize::from(area.height);
        let first = self.index.saturating_sub(height / 2).min(count.saturating_sub(height));
        self.area = area;
        self.in_view = first..count.min(first + height);
        self.in_view.clone()
    }

    /// The index and the place of each row in view.
    pub(super) fn rows(&self) -> impl Iterator<Item = (usize, Rect)> + use<> {
        self.in_view.clone().zip(self.area.rows())
    }

    pub(super) fn row_at(&self, cell: Position) -> Option<usize> {
        self.rows().find(|(_, row)| row.contains(cell)).map(|(index, _)| index)
    }

    fn keep_within(&mut self, count: usize) {
        self.index = self.index.min(count.saturating_sub(1));
    }
}

/// The index `step` places from `index`, going round a ring of `count`.
pub fn cycle(index: usize, step: isize, count: usize) -> usize {
    (index as isize + step).rem_euclid(count.max(1) as isize) as usize
}
