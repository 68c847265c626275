//! `show --grid`: a query's board ruled with `+--+`, on red and black squares.
//!
//! ```text
//!   +--+--+
//!  2|♚ |  |
//!   +--+--+
//!  1|  |♖ |
//!   +--+--+
//!    1  2
//! ```

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use chess_app::board::diagram::DiagramStyle;
use chess_core::Square;
use chess_core::query::{QueryBoard, QueryLetter};
use tui_kit::ColorDepth;

/// The variation selector that keeps a black pawn from being drawn as an emoji.
const TEXT_FORM: char = '\u{FE0E}';

/// Prints a board of `size` columns and rows, with row 1 at the bottom.
pub(super) fn draw(
    board: &QueryBoard,
    size: u8,
    style: DiagramStyle,
    output: &mut impl Write,
) -> io::Result<()> {
    let rule = format!("  {}+", "+--".repeat(usize::from(size)));
    for row in (0..size).rev() {
        writeln!(output, "{rule}")?;
        write!(output, "{:>2}", row + 1)?;
        for column in 0..size {
            write!(output, "|{}", cell(board, Square::at(column, row), style))?;
        }
        writeln!(output, "|")?;
    }
    writeln!(output, "{rule}")?;

    write!(output, " ")?;
    for column in 1..=size {
        write!(output, "{column:>3}")?;
    }
    writeln!(output)
}

/// One square, two columns wide. If pieces share it, it has the first of them and a `!`.
fn cell(board: &QueryBoard, square: Square, style: DiagramStyle) -> String {
    let symbol = match board.find(square) {
        None => " ".to_owned(),
        Some(placed) => {
            let letter = char::from(QueryLetter(placed.piece).to_byte());
            style.glyphs.figurine(placed.piece).unwrap_or_else(|| letter.to_string())
        }
    };
    let mark = if board.shared_squares().contains(square) { '!' } else { ' ' };
    if style.depth == ColorDepth::None {
        // Plain output may go to a program, which expects one character for each column.
        return format!("{}{mark}", symbol.trim_end_matches(TEXT_FORM));
    }

    // The ink is set too, since a light terminal's own would be lost on a black square.
    let background = if square.is_light() { AnsiColor::Black } else { AnsiColor::Red };
    let colors: Style = AnsiColor::BrightWhite.on(background);
    // They are set twice, since some emulators drop what follows a variation selector, up to the
    // next escape code.
    format!("{colors}{symbol}{colors}{mark}{colors:#}")
}
