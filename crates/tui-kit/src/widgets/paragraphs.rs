//! The text of a popup, wrapped to its width.

use std::cell::{Ref, RefCell};
use std::ops::Range;

use cli_support::text::printable;
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};

use crate::text::{pad, width, wrap};

/// Paragraphs, each after a label that may be empty. They may be megabytes long, so they are wrapped
/// again only when the width changes.
#[derive(Clone, Debug, Default)]
pub(super) struct Paragraphs {
    labelled: Vec<Labelled>,
    wrapped: RefCell<Option<Wrapped>>,
}

#[derive(Clone, Debug)]
struct Labelled {
    label: String,
    text: String,
}

/// [`Paragraphs`] as rows of the screen.
#[derive(Clone, Debug)]
pub(super) struct Wrapped {
    /// The room that they were wrapped to.
    columns: usize,
    rows: Vec<Labelled>,
    /// The width of the widest row.
    width: usize,
}

impl Paragraphs {
    /// Each of `paragraphs` is a label and a text, which may both be untrusted.
    pub(super) fn new<L: AsRef<str>, P: AsRef<str>>(
        paragraphs: impl IntoIterator<Item = (L, P)>,
    ) -> Self {
        let labelled = paragraphs.into_iter().map(|(label, text)| Labelled {
            label: printable(label.as_ref()).into_owned(),
            text: printable(text.as_ref()).into_owned(),
        });
        Self { labelled: labelled.collect(), wrapped: RefCell::default() }
    }

    /// The paragraphs beside their labels, in rows of at most `columns`.
    pub(super) fn wrapped(&self, columns: usize) -> Ref<'_, Wrapped> {
        if self.wrapped.borrow().as_ref().is_none_or(|wrapped| wrapped.columns != columns) {
            self.wrapped.replace(Some(Wrapped::new(&self.labelled, columns)));
        }
        Ref::map(self.wrapped.borrow(), |wrapped| wrapped.as_ref().expect("it was just wrapped"))
    }
}

impl Wrapped {
    fn new(paragraphs: &[Labelled], columns: usize) -> Self {
        let indent = match paragraphs.iter().map(|paragraph| width(&paragraph.label)).max() {
            None | Some(0) => 0,
            Some(widest) => (widest + 2).min(columns / 2),
        };
        let mut rows = Vec::new();
        for paragraph in paragraphs {
            let labels = wrap(&paragraph.label, indent.saturating_sub(1));
            let lines = wrap(&paragraph.text, columns - indent);
            for row in 0..labels.len().max(lines.len()).max(1) {
                let label = pad(labels.get(row).unwrap_or(&""), indent);
                let text = lines.get(row).copied().unwrap_or_default().to_owned();
                rows.push(Labelled { label, text });
            }
        }
        let width = rows.iter().map(|row| row.line(Style::new()).width()).max().unwrap_or(0);
        Self { columns, rows, width }
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    pub(super) fn height(&self) -> usize {
        self.rows.len()
    }

    /// Those of `rows` that there are, with their labels in `label_style`.
    pub(super) fn text(&self, rows: Range<usize>, label_style: Style) -> Text<'_> {
        let in_view = self.rows.iter().skip(rows.start).take(rows.len());
        in_view.map(|row| row.line(label_style)).collect()
    }
}

impl Labelled {
    fn line(&self, label_style: Style) -> Line<'_> {
        Line::from_iter([Span::styled(&self.label, label_style), Span::raw(&self.text)])
    }
}
