//! Every colour and emphasis on the screen.

use ratatui::style::{Color, Style};
use terminal_session::{Charset, ColorDepth, PaletteColor};

// Text lies on the terminal's own background, so these are mid-tones that show on dark and light.
const ACCENT: PaletteColor = PaletteColor::new(0x1f_9a_4d, Color::Green);
const ALARM: PaletteColor = PaletteColor::new(0xe0_45_3a, Color::Red);
const MUTED: PaletteColor = PaletteColor::new(0x80_80_80, Color::Reset);

// The field brings its own background wherever there are shades enough for one.
const GROUND: [PaletteColor; 2] =
    [PaletteColor::new(0x1a_1e_1c, Color::Reset), PaletteColor::new(0x21_27_24, Color::Reset)];
const SKIN: PaletteColor = PaletteColor::new(0x4c_b8_5c, Color::Green);
const SPINE: PaletteColor = PaletteColor::new(0x0c_5a_1e, Color::Black);
const HEAD: PaletteColor = PaletteColor::new(0xb4_f5_6e, Color::LightGreen);
const APPLE: PaletteColor = PaletteColor::new(0xf0_28_28, Color::LightRed);
const SHINE: PaletteColor = PaletteColor::new(0xff_c4_b8, Color::White);
const BRICK: PaletteColor = PaletteColor::new(0x9c_56_2c, Color::Red);
const MORTAR: PaletteColor = PaletteColor::new(0xd8_b8_98, Color::Gray);
const ROUTE: PaletteColor = PaletteColor::new(0x58_a6_d8, Color::Blue);
const FLASH: PaletteColor = PaletteColor::new(0xff_d7_3a, Color::LightYellow);
const SCORCH: PaletteColor = PaletteColor::new(0xb0_00_00, Color::Red);

/// The styles and characters that one terminal can show.
#[derive(Clone, Copy, Debug)]
pub(super) struct Theme {
    pub(super) depth: ColorDepth,
    pub(super) charset: Charset,
}

impl Theme {
    /// Keys, titles and good news.
    pub(super) fn accent(self) -> Style {
        self.ink(ACCENT).bold()
    }

    pub(super) fn alarm(self) -> Style {
        self.ink(ALARM).bold()
    }

    pub(super) fn muted(self) -> Style {
        self.ink(MUTED)
    }

    /// The chosen row of a list.
    pub(super) fn selected(self) -> Style {
        self.accent().reversed()
    }

    /// A faint chequer, which helps the eye to follow a row across the board.
    pub(super) fn ground(self, x: u16, y: u16) -> Style {
        Style::new().bg(self.depth.color(GROUND[usize::from((x + y) % 2)]))
    }

    pub(super) fn body(self) -> Style {
        self.tile(SPINE, SKIN)
    }

    pub(super) fn head(self) -> Style {
        self.solid(SPINE, HEAD)
    }

    pub(super) fn apple(self) -> Style {
        self.tile(SHINE, APPLE)
    }

    pub(super) fn brick(self) -> Style {
        self.solid(MORTAR, BRICK)
    }

    pub(super) fn route(self) -> Style {
        self.ink(ROUTE)
    }

    pub(super) fn crash(self) -> Style {
        self.solid(SCORCH, FLASH).bold()
    }

    fn ink(self, color: PaletteColor) -> Style {
        Style::new().fg(self.depth.color(color))
    }

    fn tile(self, ink: PaletteColor, paper: PaletteColor) -> Style {
        self.ink(ink).bg(self.depth.color(paper))
    }

    /// A tile that stays a filled block where there is no colour.
    fn solid(self, ink: PaletteColor, paper: PaletteColor) -> Style {
        if self.depth == ColorDepth::None { Style::new().reversed() } else { self.tile(ink, paper) }
    }
}
