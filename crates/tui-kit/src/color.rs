//! How many colours the terminal has, and the nearest it can do to a wanted one.

use std::env;

use anstyle::RgbColor;
use ratatui::style::Color;

use crate::charset::is_dec_terminal;

/// Terminals that have at least 256 colours, though their `TERM` does not say so.
const COLORFUL_TERMINALS: [&str; 9] =
    ["alacritty", "contour", "foot", "ghostty", "iterm2", "kitty", "mintty", "rio", "wezterm"];

/// How many colours a terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ColorDepth {
    /// No colour; bold and reverse still work.
    None,
    /// The 16 named colours, whose shades the user's theme decides.
    Ansi16,
    /// The 256 indexed colours.
    Ansi256,
    /// Any 24-bit colour.
    True,
}

/// A colour of a program's palette: the exact shade, and its stand-in among the 16 named colours.
///
/// The stand-in is chosen and not computed, since the nearest named colour often loses a contrast
/// that the palette depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PaletteColor {
    rgb: [u8; 3],
    named: Color,
}

impl PaletteColor {
    /// The shade `0xRRGGBB`, shown as `named` where there are only 16 colours.
    pub const fn new(rgb: u32, named: Color) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self { rgb: [red, green, blue], named }
    }
}

impl ColorDepth {
    /// The depth that `NO_COLOR`, `COLORTERM` and `TERM` announce.
    pub fn detect() -> Self {
        if anstyle_query::no_color() {
            return Self::None;
        }
        match Self::of_term(&env::var("TERM").unwrap_or_default()) {
            Self::Ansi16 | Self::Ansi256 if anstyle_query::truecolor() => Self::True,
            depth => depth,
        }
    }

    /// The colour to draw with at this depth; [`Color::Reset`] where there is none.
    pub fn color(self, color: PaletteColor) -> Color {
        let [red, green, blue] = color.rgb;
        match self {
            Self::None => Color::Reset,
            Self::Ansi16 => color.named,
            Self::Ansi256 => {
                Color::Indexed(anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).0)
            }
            Self::True => Color::Rgb(red, green, blue),
        }
    }

    /// supports-color is no help here: it gives a VT100 colour, and Windows only 16.
    fn of_term(term: &str) -> Self {
        if term == "dumb" || is_dec_terminal(term) {
            Self::None
        } else if term.ends_with("-direct")
            // Windows consoles have had true colour since Windows 10, and set no `TERM`.
            || (cfg!(windows) && term.is_empty())
        {
            Self::True
        } else if term.contains("256") || is_colorful(term) {
            Self::Ansi256
        } else {
            Self::Ansi16
        }
    }
}

/// The terminal's own name may be any part of `term`, as in `xterm-kitty` and `foot-extra`.
fn is_colorful(term: &str) -> bool {
    term.to_lowercase().split(['-', '.']).any(|part| COLORFUL_TERMINALS.contains(&part))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn depth_follows_the_name_of_the_terminal() {
        for (term, expected) in [
            ("vt102", ColorDepth::None),
            ("linux", ColorDepth::Ansi16),
            ("vte-256color", ColorDepth::Ansi256),
            ("xterm", ColorDepth::Ansi16),
            ("alacritty", ColorDepth::Ansi256),
            ("xterm-kitty", ColorDepth::Ansi256),
            ("xterm-ghostty", ColorDepth::Ansi256),
            ("foot-extra", ColorDepth::Ansi256),
            ("wezterm", ColorDepth::Ansi256),
            ("alacritty-direct", ColorDepth::True),
            ("xterm-direct", ColorDepth::True),
        ] {
            assert_eq!(ColorDepth::of_term(term), expected, "{term}");
        }
    }

    #[test]
    fn a_colour_degrades_with_the_depth() {
        let orange = PaletteColor::new(0xfe_86_03, Color::Yellow);
        assert_eq!(ColorDepth::True.color(orange), Color::Rgb(0xfe, 0x86, 0x03));
        assert_eq!(ColorDepth::Ansi256.color(orange), Color::Indexed(208));
        assert_eq!(ColorDepth::Ansi16.color(orange), Color::Yellow);
        assert_eq!(ColorDepth::None.color(orange), Color::Reset);
    }
}
