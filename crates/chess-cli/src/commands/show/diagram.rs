//! A board as lines of text, readable with colour or without.

use std::io::{self, Write};

use anstyle::{Ansi256Color, AnsiColor, Color, Style};
use chess_core::{Piece, Square};
use terminal_session::{Charset, ColorDepth};

use crate::widgets::glyphs::Glyphs;

/// What the output can show.
#[derive(Clone, Copy, Debug)]
pub(super) struct Look {
    pub(super) glyphs: Glyphs,
    pub(super) charset: Charset,
    pub(super) depth: ColorDepth,
}

/// What is said about a square. Each mark has both a shape and a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    None,
    Chosen,
    Attacked,
    Destination,
    Shared,
}

/// A board to draw, and how its kind of file spells things.
pub(super) struct Diagram {
    pub(super) size: u8,
    pub(super) column_label: fn(Square) -> char,
    pub(super) letter: fn(Piece) -> char,
    pub(super) look: Look,
}

impl Diagram {
    /// Draws row 1 at the bottom, asking `content` about each square.
    pub(super) fn draw(
        &self,
        content: impl Fn(Square) -> (Option<Piece>, Mark),
        output: &mut impl Write,
    ) -> io::Result<()> {
        let row = |rank| (0..self.size).filter_map(move |file| Square::new(file, rank));
        for rank in (0..self.size).rev() {
            write!(output, " {} ", rank + 1)?;
            for square in row(rank) {
                let (piece, mark) = content(square);
                let [left, right] = match mark {
                    Mark::None | Mark::Destination => [' ', ' '],
                    Mark::Chosen => ['[', ']'],
                    Mark::Attacked => ['(', ')'],
                    Mark::Shared => ['!', '!'],
                };
                let (style, symbol) = (self.style(square, mark), self.symbol(piece, mark));
                if style.is_plain() {
                    // Plain text is for files and programs too: one character a column, no litter.
                    let cell = format!("{left}{}{right}", symbol.trim_end_matches('\u{FE0E}'));
                    let is_last = square.file() + 1 == self.size;
                    write!(output, "{}", if is_last { cell.trim_end() } else { &cell })?;
                } else {
                    // Some emulators drop the text after a variation selector, up to the next code.
                    write!(output, "{style}{left}{symbol}{style}{right}{style:#}")?;
                }
            }
            writeln!(output)?;
        }
        write!(output, "  ")?;
        row(0).try_for_each(|square| write!(output, "  {}", (self.column_label)(square)))?;
        writeln!(output)
    }

    fn symbol(&self, piece: Option<Piece>, mark: Mark) -> String {
        match piece {
            Some(piece) => {
                self.look.glyphs.figurine(piece).unwrap_or_else(|| (self.letter)(piece).to_string())
            }
            None if mark == Mark::Destination => "*".to_owned(),
            None if self.look.depth == ColorDepth::None => {
                self.look.charset.pick("·", ".").to_owned()
            }
            None => " ".to_owned(),
        }
    }

    /// Black ink on pale squares, whatever the terminal's own colours: hollow pieces look white.
    fn style(&self, square: Square, mark: Mark) -> Style {
        let (indexed, named) = match mark {
            Mark::Chosen => (221, AnsiColor::BrightYellow),
            Mark::Attacked => (210, AnsiColor::BrightRed),
            Mark::Shared => (213, AnsiColor::Magenta),
            Mark::Destination if square.is_light() => (151, AnsiColor::BrightGreen),
            Mark::Destination => (108, AnsiColor::Green),
            Mark::None if square.is_light() => (230, AnsiColor::BrightWhite),
            Mark::None => (180, AnsiColor::Cyan),
        };
        let (ink, paper): (Color, Color) = match self.look.depth {
            ColorDepth::None => return Style::new(),
            ColorDepth::Ansi16 => (AnsiColor::Black.into(), named.into()),
            _ => (Ansi256Color(16).into(), Ansi256Color(indexed).into()),
        };
        Style::new().fg_color(Some(ink)).bg_color(Some(paper))
    }
}
