//! Small pieces of screen that both games use. All of them draw at any size, from 0×0.

use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Clear, Padding};

use super::placement::centered;
use crate::{Charset, text};

/// A footer of `(key, action)` pairs, with the keys in `key_style`.
///
/// Where `columns` is too few, pairs are dropped from the end, but the very last is kept: put the
/// way to get help or to leave there.
pub fn key_hints<'a>(hints: &[(&'a str, &'a str)], key_style: Style, columns: u16) -> Line<'a> {
    let mut shown = hints.to_vec();
    loop {
        let line: Line = shown
            .iter()
            .flat_map(|&(key, action)| {
                ["  ".into(), Span::styled(key, key_style), " ".into(), action.into()]
            })
            .skip(1)
            .collect();
        if shown.len() < 2 || line.width() <= usize::from(columns) {
            return line;
        }
        shown.remove(shown.len() - 2);
    }
}

/// A box with a title that covers whatever is behind it.
#[derive(Clone, Debug)]
pub struct Dialog<'a> {
    title: &'a str,
    body: Text<'a>,
    charset: Charset,
    border_style: Style,
}

impl<'a> Dialog<'a> {
    /// A dialog just large enough for `body`.
    pub fn new(title: &'a str, body: impl Into<Text<'a>>, charset: Charset) -> Self {
        Self { title, body: body.into(), charset, border_style: Style::new() }
    }

    /// Sets the style of the border and the title.
    pub fn border_style(self, border_style: Style) -> Self {
        Self { border_style, ..self }
    }

    /// The size with the border and the margins.
    pub fn size(&self) -> Size {
        let width = self.body.width().max(text::width(self.title)) + 6;
        let clamp = |length: usize| u16::try_from(length).unwrap_or(u16::MAX);
        Size::new(clamp(width), clamp(self.body.height() + 2))
    }

    /// Draws the dialog in the middle of `area`, and returns where its body went.
    pub fn render(self, frame: &mut Frame, area: Rect) -> Rect {
        let place = centered(area.intersection(frame.area()), self.size());
        let mut block =
            self.charset.block().border_style(self.border_style).padding(Padding::horizontal(2));
        if !self.title.is_empty() {
            block = block.title(Line::from(format!(" {} ", self.title)).bold().centered());
        }
        let inside = block.inner(place);
        frame.render_widget(Clear, place);
        frame.render_widget(block, place);
        frame.render_widget(self.body, inside);
        inside
    }
}

#[cfg(test)]
mod tests {
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;

    use super::*;

    fn drawn(width: u16, height: u16, view: impl FnOnce(&mut Frame)) -> Vec<String> {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let buffer = terminal.draw(view).unwrap().buffer;
        (0..height).map(|y| (0..width).map(|x| buffer[(x, y)].symbol()).collect()).collect()
    }

    fn dialog(frame: &mut Frame) {
        Dialog::new("Hi", "body", Charset::Ascii).render(frame, frame.area());
    }

    #[test]
    fn a_dialog_is_centred_and_cut_to_the_window() {
        assert_eq!(drawn(12, 3, dialog), [" +-- Hi --+ ", " |  body  | ", " +--------+ "]);
        assert_eq!(drawn(2, 2, dialog), ["++", "++"]);
        assert!(drawn(0, 0, dialog).is_empty());
    }

    #[test]
    fn a_narrow_footer_keeps_its_last_hint() {
        let hints = [("p", "pause"), ("r", "restart"), ("?", "help")];
        let footer = |columns| key_hints(&hints, Style::new(), columns).to_string();
        assert_eq!(footer(26), "p pause  r restart  ? help");
        assert_eq!(footer(25), "p pause  ? help");
        assert_eq!(footer(0), "? help");
    }
}
