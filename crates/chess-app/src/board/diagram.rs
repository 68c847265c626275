//! A board as lines of text, readable with colour or without.

use std::fmt::Write;

use anstyle::{Ansi256Color, AnsiColor, Color, Style};
use chess_core::{Color as Side, Game, Piece, Square};
use tui_kit::{Charset, ColorDepth};

use crate::preferences::Glyphs;
use crate::theme::Theme;

/// The variation selector that keeps a pawn from being drawn as an emoji.
const TEXT_FORM: char = '\u{FE0E}';

/// What the output can show.
#[derive(Clone, Copy, Debug)]
pub struct DiagramStyle {
    /// The symbols for the pieces.
    pub glyphs: Glyphs,
    /// The characters that can be written.
    pub charset: Charset,
    /// The colours that can be shown.
    pub depth: ColorDepth,
}

/// What is said about a square. Each mark has both a shape and a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Nothing.
    None,
    /// The piece that is asked about.
    Chosen,
    /// A piece that it attacks.
    Attacked,
    /// A square that it can go to.
    Destination,
    /// More than one piece stands here.
    Shared,
}

/// A board to draw, and how its kind of file spells things.
#[derive(Debug)]
pub struct Diagram {
    /// The squares along a side.
    pub size: u8,
    /// The side whose back rank is the lowest row.
    pub bottom: Side,
    /// Two columns a square instead of three, which leaves no room for marks.
    pub is_compact: bool,
    /// What stands under the column of a square.
    pub column_label: fn(Square) -> char,
    /// The letter for a piece, where there are no figurines.
    pub letter: fn(Piece) -> char,
    /// What the output can show.
    pub style: DiagramStyle,
}

/// The position of `game` as compact lines, with what each side has taken beside its own end.
pub fn of_game(game: &Game, bottom: Side, theme: &Theme) -> Vec<String> {
    let mut text = String::new();
    push_game(game, bottom, theme, &mut text);
    text.lines().map(str::to_owned).collect()
}

/// Adds to `text` the lines that [`of_game`] gives, each with its line end.
pub fn push_game(game: &Game, bottom: Side, theme: &Theme, text: &mut String) {
    let diagram = compact(bottom, theme);
    for rank in diagram.ranks() {
        diagram.push_rank(rank, |square| (game.position().piece_at(square), Mark::None), text);
        if let Some(side) = Side::ALL.into_iter().find(|side| side.rank_ahead(0) == rank)
            && !game.captured_by(side).is_empty()
        {
            text.push_str("   took ");
            for &piece in game.captured_by(side) {
                diagram.push_piece(piece, Style::new(), text);
            }
        }
        text.push('\n');
    }
    diagram.push_labels(text);
    text.push('\n');
}

/// Any pieces at all as compact lines, as while a position is being set up.
pub fn of_pieces(
    piece_at: impl Fn(Square) -> Option<Piece>,
    bottom: Side,
    theme: &Theme,
) -> Vec<String> {
    compact(bottom, theme).lines(|square| (piece_at(square), Mark::None))
}

fn compact(bottom: Side, theme: &Theme) -> Diagram {
    let style =
        DiagramStyle { glyphs: theme.glyphs, charset: theme.charset, depth: ColorDepth::None };
    Diagram { is_compact: true, ..Diagram::of_chess(bottom, style) }
}

impl Diagram {
    /// The board of real chess.
    pub fn of_chess(bottom: Side, style: DiagramStyle) -> Self {
        let column_label = Square::file_letter;
        let letter = Piece::fen_letter;
        Self { size: 8, bottom, is_compact: false, column_label, letter, style }
    }

    /// The rows from the top and then the columns' labels, asking `content` about each square.
    pub fn lines(&self, content: impl Fn(Square) -> (Option<Piece>, Mark)) -> Vec<String> {
        let mut text = String::new();
        for rank in self.ranks() {
            self.push_rank(rank, &content, &mut text);
            text.push('\n');
        }
        self.push_labels(&mut text);
        text.lines().map(str::to_owned).collect()
    }

    /// From the top.
    fn ranks(&self) -> impl Iterator<Item = u8> {
        (0..self.size).rev().map(|index| self.turned(index))
    }

    /// From the left.
    fn squares(&self, rank: u8) -> impl Iterator<Item = Square> {
        (0..self.size).filter_map(move |column| Square::new(self.turned(column), rank))
    }

    fn turned(&self, index: u8) -> u8 {
        self.bottom.pick(index, self.size - 1 - index)
    }

    fn push_margin(&self, text: &mut String) {
        if !self.is_compact {
            text.push(' ');
        }
    }

    fn push_rank(
        &self,
        rank: u8,
        content: impl Fn(Square) -> (Option<Piece>, Mark),
        text: &mut String,
    ) {
        self.push_margin(text);
        text.push(char::from(b'1' + rank));
        self.push_margin(text);
        for square in self.squares(rank) {
            let (piece, mark) = content(square);
            if self.style.depth == ColorDepth::None {
                self.push_cell(piece, mark, Style::new(), text);
            } else {
                let colors = self.colors(square, mark);
                write!(text, "{colors}").ok();
                self.push_cell(piece, mark, colors, text);
                write!(text, "{colors:#}").ok();
            }
        }
        text.truncate(text.trim_ascii_end().len());
    }

    fn push_labels(&self, text: &mut String) {
        self.push_margin(text);
        text.push(' ');
        for square in self.squares(0) {
            self.push_margin(text);
            text.push(' ');
            text.push((self.column_label)(square));
        }
    }

    #[inline]
    fn push_cell(&self, piece: Option<Piece>, mark: Mark, colors: Style, text: &mut String) {
        let [left, right] = match mark {
            Mark::None | Mark::Destination => [' ', ' '],
            Mark::Chosen => ['[', ']'],
            Mark::Attacked => ['(', ')'],
            Mark::Shared => ['!', '!'],
        };
        text.push(if self.is_compact { ' ' } else { left });
        match piece {
            Some(piece) => self.push_piece(piece, colors, text),
            None if mark == Mark::Destination => text.push('*'),
            None if self.style.depth == ColorDepth::None => {
                text.push(self.style.charset.pick('·', '.'));
            }
            None => text.push(' '),
        }
        if !self.is_compact {
            text.push(right);
        }
    }

    #[inline]
    fn push_piece(&self, piece: Piece, colors: Style, text: &mut String) {
        let Some(figurine) = self.style.glyphs.figurine_chars(piece) else {
            return text.push((self.letter)(piece));
        };
        for character in figurine {
            if character != TEXT_FORM {
                text.push(character);
            } else if self.style.depth != ColorDepth::None {
                // Some emulators drop the text after a variation selector, up to the next code.
                write!(text, "{TEXT_FORM}{colors}").ok();
            } else if self.is_compact {
                // A full-size board with no colours is for programs too, and has one character a
                // column, so it alone goes without.
                text.push(TEXT_FORM);
            }
        }
    }

    /// Black ink on pale squares, whatever the terminal's own colours: hollow pieces look white.
    fn colors(&self, square: Square, mark: Mark) -> Style {
        let (indexed, named) = match mark {
            Mark::Chosen => (221, AnsiColor::BrightYellow),
            Mark::Attacked => (210, AnsiColor::BrightRed),
            Mark::Shared => (213, AnsiColor::Magenta),
            Mark::Destination if square.is_light() => (151, AnsiColor::BrightGreen),
            Mark::Destination => (108, AnsiColor::Green),
            Mark::None if square.is_light() => (230, AnsiColor::White),
            Mark::None => (180, AnsiColor::BrightBlack),
        };
        let (ink, paper): (Color, Color) = match self.style.depth {
            ColorDepth::Ansi16 => (AnsiColor::Black.into(), named.into()),
            _ => (Ansi256Color(16).into(), Ansi256Color(indexed).into()),
        };
        Style::new().fg_color(Some(ink)).bg_color(Some(paper))
    }
}
