//! A short list of things to choose from.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{List, ListState, StatefulWidget};

use super::selection::Selection;
use crate::styles::Styles;
use crate::text::{fit, width};

/// The space after a key, and after a label.
const GAP: usize = 2;

/// A row of a [`Menu`].
#[derive(Clone, Debug, Default)]
pub struct MenuItem {
    key: String,
    label: String,
    aside: String,
}

impl MenuItem {
    /// A row with only a label.
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    /// Shows, before the label, the key that the screen has bound to this row.
    pub fn key(self, key: impl Into<String>) -> Self {
        Self { key: key.into(), ..self }
    }

    /// Shows a few quiet words after the label.
    pub fn aside(self, aside: impl Into<String>) -> Self {
        Self { aside: aside.into(), ..self }
    }
}

impl<S: Into<String>> From<S> for MenuItem {
    fn from(label: S) -> Self {
        Self::new(label)
    }
}

/// Rows of a key, a label and an aside, in line with each other. Its state is a [`Selection`].
///
/// ```
/// use ratatui::{buffer::Buffer, layout::Rect, widgets::StatefulWidget};
/// use tui_kit::widgets::{Menu, MenuItem, Selection};
/// use tui_kit::{Input, KeyCode, Styles};
///
/// let items = [MenuItem::new("Play").aside("a new game"), MenuItem::new("Quit")];
/// let mut selection = Selection::wrapping();
/// selection.update(&Input::<()>::Key(KeyCode::Up.into()), items.len());
/// assert_eq!(selection.index(), 1);
///
/// let mut buffer = Buffer::empty(Rect::new(0, 0, 20, 2));
/// Menu::new(items, Styles::default()).render(buffer.area, &mut buffer, &mut selection);
/// assert_eq!(selection.selected_area().y, 1);
/// ```
#[derive(Clone, Debug)]
pub struct Menu {
    items: Vec<MenuItem>,
    styles: Styles,
}

impl Menu {
    /// A menu of `items`.
    pub fn new(items: impl IntoIterator<Item = MenuItem>, styles: Styles) -> Self {
        Self { items: items.into_iter().collect(), styles }
    }

    /// The size at which nothing is cut.
    pub fn size(&self) -> Size {
        let columns = self.column(|item| &item.key)
            + self.column(|item| &item.label)
            + self.column(|item| &item.aside);
        let clamp = |length: usize| u16::try_from(length).unwrap_or(u16::MAX);
        Size::new(clamp(columns), clamp(self.items.len()))
    }

    /// The width of one part of the rows, with its gap; 0 if no row has that part.
    fn column(&self, part: impl Fn(&MenuItem) -> &String) -> usize {
        match self.items.iter().map(|item| width(part(item))).max() {
            None | Some(0) => 0,
            Some(widest) => widest + GAP,
        }
    }
}

impl StatefulWidget for Menu {
    type State = Selection;

    fn render(self, area: Rect, buffer: &mut Buffer, selection: &mut Selection) {
        let Styles { charset, accent, quiet, selected, .. } = self.styles;
        // A column is left free on each side.
        let room = usize::from(area.width.saturating_sub(2));
        let key_width = self.column(|item| &item.key).min(room);
        let label_width = self.column(|item| &item.label).min(room - key_width);
        let aside_width = room - key_width - label_width;

        let in_view = selection.lay_out(area, self.items.len());
        let rows = self.items[in_view.clone()].iter().map(|item| {
            Line::from_iter([
                Span::raw(" "),
                Span::styled(fit(&item.key, key_width, charset), accent),
                Span::raw(fit(&item.label, label_width, charset)),
                Span::styled(fit(&item.aside, aside_width, charset), quiet),
            ])
        });
        let mut state = ListState::default().with_selected(Some(selection.index() - in_view.start));
        List::new(rows).highlight_style(selected).render(area, buffer, &mut state);
    }
}
