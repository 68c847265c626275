//! How many colours the terminal has, and the nearest it can do to a wanted one.

use std::env;

use ratatui::style::Color;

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
        Self::from_variables(|name| env::var_os(name).unwrap_or_default().to_string_lossy().into())
    }

    /// The colour to draw with at this depth; [`Color::Reset`] where there is none.
    pub fn color(self, color: PaletteColor) -> Color {
        let [red, green, blue] = color.rgb;
        match self {
            Self::None => Color::Reset,
            Self::Ansi16 => color.named,
            Self::Ansi256 => Color::Indexed(nearest_index(color.rgb)),
            Self::True => Color::Rgb(red, green, blue),
        }
    }

    fn from_variables(variable: impl Fn(&str) -> String) -> Self {
        let term = variable("TERM");
        if !variable("NO_COLOR").is_empty() || ["dumb", "vt100", "vt220"].contains(&&*term) {
            Self::None
        } else if ["truecolor", "24bit"].contains(&&*variable("COLORTERM"))
            || term.ends_with("-direct")
            // Windows consoles have had true colour since Windows 10, and set no `TERM`.
            || (cfg!(windows) && term.is_empty())
        {
            Self::True
        } else if term.contains("256") {
            Self::Ansi256
        } else {
            Self::Ansi16
        }
    }
}

/// Leaves out indices 0 to 15, whose shades vary with the theme.
fn nearest_index(rgb: [u8; 3]) -> u8 {
    let distance = |&index: &u8| -> u32 {
        rgb.into_iter().zip(shade(index)).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    (16..=u8::MAX).min_by_key(distance).expect("the range is not empty")
}

/// Indices from 16 are a 6×6×6 cube of colours and then a ramp of 24 greys.
fn shade(index: u8) -> [u8; 3] {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    match index.checked_sub(232) {
        Some(step) => [8 + 10 * step; 3],
        None => [36, 6, 1].map(|weight| LEVELS[usize::from((index - 16) / weight % 6)]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn depth_follows_the_environment() {
        for (no_color, colorterm, term, expected) in [
            ("1", "truecolor", "xterm-256color", ColorDepth::None),
            ("", "", "vt100", ColorDepth::None),
            ("", "", "xterm", ColorDepth::Ansi16),
            ("", "yes", "screen-256color", ColorDepth::Ansi256),
            ("", "truecolor", "xterm", ColorDepth::True),
        ] {
            let depth = ColorDepth::from_variables(|name| match name {
                "NO_COLOR" => no_color.into(),
                "COLORTERM" => colorterm.into(),
                _ => term.into(),
            });
            assert_eq!(depth, expected, "{no_color:?} {colorterm:?} {term:?}");
        }
    }

    #[test]
    fn a_colour_degrades_with_the_depth() {
        let orange = PaletteColor::new(0xfe_86_03, Color::Yellow);
        assert_eq!(ColorDepth::True.color(orange), Color::Rgb(0xfe, 0x86, 0x03));
        assert_eq!(ColorDepth::Ansi256.color(orange), Color::Indexed(208));
        assert_eq!(ColorDepth::Ansi16.color(orange), Color::Yellow);
        assert_eq!(ColorDepth::None.color(orange), Color::Reset);
        assert_eq!(nearest_index([0x80; 3]), 244);
    }
}
