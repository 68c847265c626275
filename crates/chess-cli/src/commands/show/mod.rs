//! The `show` command: boards as pictures, with their answers explained.

mod grid;
mod position;
mod query;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use chess_app::board::diagram::DiagramStyle;
use chess_app::theme::GlyphArguments;
use chess_app::theme::stdout;
use chess_core::{Color, Square};

use self::query::{Layout, Printer};
use super::fen_option;

/// The end of `--help`.
const EXAMPLES: &str = "\
Marks: [ ] the chosen square, ( ) a piece it attacks, * a move, ! ! a shared square.

Examples:
  chess-cli show in.txt
  chess-cli show in.txt --grid
  echo '1 1: r 1 1 B 1 4' | chess-cli show --size 4
  chess-cli show --fen '4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1' --square e1
  chess-cli show --fen '4k3/8/8/8/8/8/8/R3K2R b KQ - 0 1' --flip --svg > diagram.svg";

/// Draw query boards or a FEN position, and explain them
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The file of queries [default: standard input]
    input: Option<PathBuf>,
    /// The number of columns and rows; a piece outside them is an error
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..=8))]
    size: u8,
    /// Rule the board with +--+ lines, on red and black squares
    #[arg(long)]
    grid: bool,
    /// Draw this position of real chess instead
    #[arg(long, conflicts_with_all = ["input", "size", "grid"])]
    fen: Option<String>,
    /// Mark and list the legal moves of the piece on this square, such as e2
    #[arg(long, requires = "fen")]
    square: Option<Square>,
    /// Put Black at the bottom
    #[arg(long, requires = "fen")]
    flip: bool,
    /// Write the diagram as an SVG picture
    #[arg(long, requires = "fen")]
    svg: bool,
    #[command(flatten)]
    glyphs: GlyphArguments,
}

/// Draws the position or the file that `arguments` name.
pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let (glyphs, charset) = arguments.glyphs.for_stdout();
    let style = DiagramStyle { glyphs, charset, depth: stdout::depth() };
    let mut output = io::BufWriter::new(stdout::stdout());
    let exit_code = if let Some(fen) = &arguments.fen {
        let position = fen_option::position(Some(fen))?;
        let bottom = if arguments.flip { Color::Black } else { Color::White };
        if arguments.svg {
            position::draw_svg(&position, arguments.square, bottom, &mut output)?;
        } else {
            position::draw(&position, arguments.square, bottom, style, &mut output)?;
        }
        ExitCode::SUCCESS
    } else {
        let path = arguments.input.as_deref().unwrap_or(Path::new("-"));
        let layout = if arguments.grid { Layout::Grid } else { Layout::Marked };
        let printer = Printer { size: arguments.size, layout, style };
        printer.draw_file(path, &mut output)?
    };
    output.flush()?;
    Ok(exit_code)
}
