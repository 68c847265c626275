//! The box around a popup.

use cli_support::text::printable;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use super::placement::centered;
use crate::charset::Charset;
use crate::styles::Styles;
use crate::text::width;

/// The border, and two free columns inside it on each side.
pub(super) const MARGIN: Margin = Margin::new(3, 1);

/// An empty box with a title, in the middle of its area, that covers whatever is behind it. It is
/// for content that no [`Popup`](super::Popup) has, such as a form: draw that in [`inner`](Self::inner).
#[derive(Clone, Debug)]
pub struct PopupFrame {
    title: String,
    content: Size,
    charset: Charset,
    border_style: Style,
}

impl PopupFrame {
    /// A box just large enough for its title and for `content` of that size.
    pub fn new(title: &str, content: Size, styles: Styles) -> Self {
        let title = printable(title).into_owned();
        Self { title, content, charset: styles.charset, border_style: styles.accent }
    }

    /// Draws the border and the title in this style, and not in the accent.
    pub fn border_style(self, border_style: Style) -> Self {
        Self { border_style, ..self }
    }

    /// The size with the border and the margins.
    pub fn size(&self) -> Size {
        let title_width = u16::try_from(width(&self.title)).unwrap_or(u16::MAX);
        Size::new(
            self.content.width.max(title_width).saturating_add(2 * MARGIN.horizontal),
            self.content.height.saturating_add(2 * MARGIN.vertical),
        )
    }

    /// Where the content goes when the box is drawn in `area`.
    pub fn inner(&self, area: Rect) -> Rect {
        centered(area, self.size()).inner(MARGIN)
    }
}

impl Widget for &PopupFrame {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let place = centered(area, self.size());
        let mut block = self.charset.block().border_style(self.border_style);
        if !self.title.is_empty() {
            block = block.title(Line::from(format!(" {} ", self.title)).bold().centered());
        }
        Clear.render(place, buffer);
        block.render(place, buffer);
    }
}
