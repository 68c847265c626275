//! Which characters a terminal can show.

use std::env;
use std::io::{self, IsTerminal};

use ratatui::buffer::Buffer;
use ratatui::symbols::border;
use ratatui::widgets::Block;

/// The characters that a program may draw with, from fewest to most. The `min` of what the user
/// wants and what the terminal has is the one to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Charset {
    /// Printable ASCII alone.
    Ascii,
    /// The Linux console's small font: plain boxes and a few symbols, but no chess pieces.
    Console,
    /// Box drawing, arrows and other symbols.
    #[default]
    Unicode,
}

const ASCII_BORDER: border::Set<'static> = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

/// The symbols of code page 437, which the kernel's font holds, that a screen might use.
const CONSOLE_SYMBOLS: &str = "─│┌┐└┘├┤┬┴┼═║╔╗╚╝░▒▓█▀▄▌▐■▲▼►◄←↑→↓·•°±½«»";

impl Charset {
    /// What the terminal on standard output can show, going by the locale and `TERM`. A pipe or a
    /// file takes anything.
    pub fn detect() -> Self {
        if !io::stdout().is_terminal() {
            return Self::Unicode;
        }
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .into_iter()
            .find_map(|name| env::var(name).ok().filter(|value| !value.is_empty()));
        Self::of_terminal(locale.as_deref(), &env::var("TERM").unwrap_or_default())
    }

    /// `unicode` where any symbol can be shown, and otherwise `ascii`.
    pub fn pick<T>(self, unicode: T, ascii: T) -> T {
        if self == Self::Unicode { unicode } else { ascii }
    }

    /// A box with a border on every side.
    pub fn block(self) -> Block<'static> {
        Block::bordered().border_set(match self {
            Self::Ascii => ASCII_BORDER,
            Self::Console => border::PLAIN,
            Self::Unicode => border::ROUNDED,
        })
    }

    /// Puts its nearest ASCII character in the place of each that the terminal lacks. Names and
    /// comments may hold anything, and one garbled character would shift the rest of its row.
    pub(crate) fn replace_missing(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            if !cell.symbol().chars().all(|character| self.has(character)) {
                let likeness = cell.symbol().chars().next().and_then(deunicode::deunicode_char);
                let first = likeness.and_then(|text| text.chars().find(|c| !c.is_ascii_control()));
                cell.set_char(first.unwrap_or('?'));
            }
        }
    }

    fn has(self, character: char) -> bool {
        match self {
            Self::Ascii => character.is_ascii(),
            // A console is given a font with its user's letters.
            Self::Console => {
                character.is_ascii()
                    || character.is_alphabetic()
                    || CONSOLE_SYMBOLS.contains(character)
            }
            Self::Unicode => true,
        }
    }

    /// With no locale at all, as in many containers, the terminal is most likely a modern one.
    fn of_terminal(locale: Option<&str>, term: &str) -> Self {
        let is_utf8 = |locale: &str| locale.to_lowercase().replace('-', "").contains("utf8");
        if is_dec_terminal(term) || !locale.is_none_or(is_utf8) {
            Self::Ascii
        } else if term.split('-').next() == Some("linux") {
            Self::Console
        } else {
            Self::Unicode
        }
    }
}

/// Whether `term` names a VT100 or one of its family, which have neither colour nor Unicode.
pub(crate) fn is_dec_terminal(term: &str) -> bool {
    term.strip_prefix("vt").is_some_and(|model| model.starts_with(|c: char| c.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_locale_and_the_terminal_both_have_a_say() {
        for (locale, term, expected) in [
            (None, "xterm", Charset::Unicode),
            (Some("de_DE.utf8@euro"), "vte-256color", Charset::Unicode),
            (Some("UTF-8"), "xterm", Charset::Unicode),
            (Some("C"), "xterm", Charset::Ascii),
            (Some("fr_FR.ISO-8859-1"), "linux", Charset::Ascii),
            (Some("C.UTF-8"), "vt100", Charset::Ascii),
            (Some("C.UTF-8"), "linux", Charset::Console),
            (None, "linux-16color", Charset::Console),
        ] {
            assert_eq!(Charset::of_terminal(locale, term), expected, "{locale:?} {term}");
        }
    }

    #[test]
    fn what_is_missing_is_replaced_in_its_own_columns() {
        for (charset, expected) in [
            (Charset::Ascii, "+Zoe S |"),
            (Charset::Console, "+Zoë 蛇│"),
            (Charset::Unicode, "╭Zoë 蛇│"),
        ] {
            let mut buffer = Buffer::with_lines(["╭Zoë 蛇│"]);
            charset.replace_missing(&mut buffer);
            assert_eq!(buffer, Buffer::with_lines([expected]));
        }
    }
}
