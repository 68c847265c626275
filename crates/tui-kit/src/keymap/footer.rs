//! The row of keys at the foot of a screen.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::binding::Binding;
use super::key::Key;
use crate::screen::Hotspots;
use crate::styles::Styles;

const GAP: &str = "  ";

/// Some text of the footer, and the key that a click on it presses.
type Piece = (Span<'static>, Option<Key>);

/// Keys and their labels in one row, made by [`Keymap::footer`](crate::Keymap::footer).
///
/// Where the row is too short, entries are dropped from the end, and the pinned ones last.
#[derive(Clone, Debug)]
pub struct Footer {
    entries: Vec<Entry>,
    is_centered: bool,
}

#[derive(Clone, Debug)]
struct Entry {
    pieces: Vec<Piece>,
    is_pinned: bool,
}

impl Footer {
    pub(super) fn new<'a, C: 'a>(
        bindings: impl Iterator<Item = &'a Binding<C>>,
        styles: Styles,
    ) -> Self {
        let mut entries: Vec<Entry> =
            bindings.filter_map(|binding| Entry::new(binding, styles)).collect();
        entries.sort_by_key(|entry| entry.is_pinned);
        Self { entries, is_centered: false }
    }

    /// Puts the keys in the middle of the row, and not at its left.
    pub fn centered(self) -> Self {
        Self { is_centered: true, ..self }
    }

    /// Keeps only the entries of these `keys`, which are named as in a [`Binding`].
    ///
    /// # Panics
    ///
    /// If there is no key of some name.
    pub fn only(mut self, keys: &str) -> Self {
        let wanted = Key::list(keys);
        let is_wanted = |(_, key): &Piece| key.is_some_and(|key| wanted.contains(&key));
        self.entries.retain(|entry| entry.pieces.iter().any(is_wanted));
        self
    }

    /// How many of `columns` the footer takes.
    pub fn width(&self, columns: u16) -> u16 {
        width(&self.pieces(columns)).min(columns.into()) as u16
    }

    /// Draws the footer, and makes a click on an entry act as its key.
    pub fn draw<T>(&self, frame: &mut Frame, row: Rect, hotspots: &mut Hotspots<T>) {
        frame.render_widget(self, row);
        let mut rest = self.place(row);
        for (span, key) in self.pieces(row.width) {
            let width = (span.width() as u16).min(rest.width);
            if let Some(key) = key {
                hotspots.add_key(Rect { width, ..rest }, key.into());
            }
            rest.x += width;
            rest.width -= width;
        }
    }

    fn place(&self, row: Rect) -> Rect {
        let width = self.width(row.width);
        let indent = if self.is_centered { row.width / 2 - width / 2 } else { 0 };
        Rect::new(row.x + indent, row.y, width, row.height.min(1))
    }

    /// As many entries as fit in `columns`, or else one, with gaps between them.
    fn pieces(&self, columns: u16) -> Vec<Piece> {
        let mut shown: Vec<&Entry> = self.entries.iter().collect();
        loop {
            let entries: Vec<&[Piece]> = shown.iter().map(|entry| &entry.pieces[..]).collect();
            let pieces = entries.join(&(Span::raw(GAP), None));
            if shown.len() < 2 || width(&pieces) <= columns.into() {
                return pieces;
            }
            let last_unpinned = shown.iter().rposition(|entry| !entry.is_pinned);
            shown.remove(last_unpinned.unwrap_or(0));
        }
    }
}

impl Widget for &Footer {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let line: Line = self.pieces(area.width).into_iter().map(|(span, _)| span).collect();
        line.render(self.place(area), buffer);
    }
}

impl Entry {
    fn new<C>(binding: &Binding<C>, styles: Styles) -> Option<Self> {
        let label = binding.footer.as_ref()?;
        let keys: Vec<Key> = binding.actions.iter().map(|action| action.keys[0]).collect();
        // Of a pair such as back and forward, the label stands for the second.
        let main_key = keys.last().copied();
        let mut pieces = match &binding.name {
            Some(name) => vec![(Span::styled(name.clone(), styles.accent), main_key)],
            None => key_pieces(&keys, styles),
        };
        pieces.push((Span::raw(format!(" {label}")), main_key));
        Some(Self { pieces, is_pinned: binding.is_pinned })
    }
}

/// Keys side by side, as in `←→`, `+ -` and `Home/End`.
fn key_pieces(keys: &[Key], styles: Styles) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for &key in keys {
        let (separator, name) = match key.arrow(styles.charset) {
            Some(arrow) => ("", arrow.to_owned()),
            None if key.to_string().len() == 1 => (" ", key.to_string()),
            None => ("/", key.to_string()),
        };
        let text = if pieces.is_empty() { name } else { format!("{separator}{name}") };
        pieces.push((Span::styled(text, styles.accent), Some(key)));
    }
    pieces
}

fn width(pieces: &[Piece]) -> usize {
    pieces.iter().map(|(span, _)| span.width()).sum()
}
