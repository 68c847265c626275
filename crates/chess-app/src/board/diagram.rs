//! A board as lines of text, readable with colour or without.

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
    let diagram = compact(bottom, theme);
    let mut lines = of_pieces(|square| game.position().piece_at(square), bottom, theme);
    for (row, side) in [(0, !bottom), (7, bottom)] {
        let taken = game
            .captured_by(side)
            .iter()
            .map(|&piece| diagram.cell(Some(piece), Mark::None, false));
        if !game.captured_by(side).is_empty() {
            lines[row] += "   took ";
            lines[row].extend(taken.map(|cell| cell.trim().to_owned()));
        }
    }
    lines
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
        let turned = |index: u8| self.bottom.pick(index, self.size - 1 - index);
        let row = |rank| (0..self.size).filter_map(move |column| Square::new(turned(column), rank));
        let margin = if self.is_compact { "" } else { " " };
        let mut lines = Vec::new();
        for rank in (0..self.size).rev().map(turned) {
            let cells = row(rank).map(|square| {
                let (piece, mark) = content(square);
                let colors = self.colors(square, mark);
                let cell = self.cell(piece, mark, colors.is_plain() && !self.is_compact);
                // Some emulators drop the text after a variation selector, up to the next code.
                format!(
                    "{colors}{}{colors:#}",
                    cell.replace(TEXT_FORM, &format!("{TEXT_FORM}{colors}"))
                )
            });
            let line = format!("{margin}{}{margin}{}", rank + 1, cells.collect::<String>());
            lines.push(line.trim_end().to_owned());
        }
        let labels = row(0).map(|square| format!("{margin} {}", (self.column_label)(square)));
        lines.push(format!("{margin} {}", labels.collect::<String>()));
        lines
    }

    /// A cell that `is_bare` is for files and programs too, and has one character a column.
    fn cell(&self, piece: Option<Piece>, mark: Mark, is_bare: bool) -> String {
        let [left, right] = match mark {
            _ if self.is_compact => [" ", ""],
            Mark::None | Mark::Destination => [" ", " "],
            Mark::Chosen => ["[", "]"],
            Mark::Attacked => ["(", ")"],
            Mark::Shared => ["!", "!"],
        };
        let symbol = self.symbol(piece, mark);
        [left, if is_bare { symbol.trim_end_matches(TEXT_FORM) } else { &symbol }, right].concat()
    }

    fn symbol(&self, piece: Option<Piece>, mark: Mark) -> String {
        match piece {
            Some(piece) => self
                .style
                .glyphs
                .figurine(piece)
                .unwrap_or_else(|| (self.letter)(piece).to_string()),
            None if mark == Mark::Destination => "*".to_owned(),
            None if self.style.depth == ColorDepth::None => {
                self.style.charset.pick("·", ".").to_owned()
            }
            None => " ".to_owned(),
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
            ColorDepth::None => return Style::new(),
            ColorDepth::Ansi16 => (AnsiColor::Black.into(), named.into()),
            _ => (Ansi256Color(16).into(), Ansi256Color(indexed).into()),
        };
        Style::new().fg_color(Some(ink)).bg_color(Some(paper))
    }
}
