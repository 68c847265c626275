//! The styles of text, and the characters that one terminal can show.

use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Block;
use snake_core::Level;
use tui_kit::{Charset, ColorDepth, PaletteColor, Styles};

use crate::storage::Shade;

// Text lies on the terminal's own background, so these are mid-tones that show on dark and light.
const ACCENT: PaletteColor = PaletteColor::new(0x1f_9a_4d, Color::Green);
const SECOND_ACCENT: PaletteColor = PaletteColor::new(0x2f_86_e0, Color::Blue);
const ALARM: PaletteColor = PaletteColor::new(0xe0_45_3a, Color::Red);
const GOLD: PaletteColor = PaletteColor::new(0xd7_95_00, Color::Yellow);
const MUTED: PaletteColor = PaletteColor::new(0x80_80_80, Color::Reset);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Theme {
    pub(crate) depth: ColorDepth,
    pub(crate) charset: Charset,
    pub(crate) shade: Shade,
}

impl Theme {
    /// Keys, titles and good news.
    pub(crate) fn accent(self) -> Style {
        self.ink(ACCENT).bold()
    }

    /// Text about the snake with that index.
    pub(crate) fn snake(self, index: usize) -> Style {
        self.ink([ACCENT, SECOND_ACCENT][index]).bold()
    }

    pub(crate) fn alarm(self) -> Style {
        self.ink(ALARM).bold()
    }

    pub(crate) fn gold(self) -> Style {
        // A terminal's own yellow cannot be read on white.
        if self.depth == ColorDepth::Ansi16 && self.shade == Shade::Light {
            return Style::new().fg(Color::Magenta);
        }
        self.ink(GOLD)
    }

    /// Hints and messages, which must be readable whatever the terminal's background is.
    pub(crate) fn news(self) -> Style {
        if self.depth == ColorDepth::Ansi16 { Style::new().bold() } else { self.gold().bold() }
    }

    pub(crate) fn muted(self) -> Style {
        self.ink(MUTED)
    }

    /// For menus, tables, forms, popups and footers.
    pub(crate) fn styles(self) -> Styles {
        Styles {
            charset: self.charset,
            accent: self.accent(),
            quiet: self.muted(),
            warning: self.alarm(),
            selected: self.accent().reversed(),
        }
    }

    /// A box for a list, with `title` in its top border.
    pub(crate) fn panel(self, title: &str) -> Block<'static> {
        let title = Line::styled(format!(" {title} "), self.accent()).centered();
        self.charset.block().border_style(self.muted()).title(title)
    }

    /// The `earned` stars of a level, and the places of the rest.
    pub(crate) fn stars(self, earned: u8) -> Span<'static> {
        let stars = meter(
            earned.into(),
            Level::MAX_STARS.into(),
            self.charset.pick(["★", "☆"], ["*", "."]),
        );
        Span::styled(stars, if earned > 0 { self.gold() } else { self.muted() })
    }

    /// `value` between the arrows that say that Left and Right change it.
    pub(crate) fn adjustable(self, value: &str) -> String {
        let (left, right) = self.charset.pick(("◄", "►"), ("<", ">"));
        format!("{left} {value} {right}")
    }

    fn ink(self, color: PaletteColor) -> Style {
        Style::new().fg(self.depth.color(color))
    }
}

/// `total` marks, of which the first `filled` are full.
pub(crate) fn meter(filled: usize, total: usize, [full, empty]: [&str; 2]) -> String {
    full.repeat(filled) + &empty.repeat(total.saturating_sub(filled))
}
