//! The boards of a query file, each with its answer in words.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use chess_app::board::diagram::{Diagram, DiagramStyle, Mark};
use chess_core::query::{Line, QueryBoard, QueryLetter};
use chess_core::{Bitboard, Color, PlacedPiece, Square};
use chess_files::input::Input;

use super::grid;
use crate::commands::queries::{Block, BlockReader, FaultLog, Overlong, query_reader};

/// The two ways to draw a query's board.
#[derive(Clone, Copy)]
pub(super) enum Layout {
    /// With marks on the queried square and on the pieces attacked.
    Marked,
    /// Ruled with lines, by [`grid::draw`].
    Grid,
}

/// How the boards are drawn.
pub(super) struct Printer {
    /// The number of columns and rows.
    pub(super) size: u8,
    /// Marked or ruled.
    pub(super) layout: Layout,
    /// What the output can show.
    pub(super) style: DiagramStyle,
}

impl Printer {
    /// Draws every board of the file at `path`, and reports its malformed lines.
    pub(super) fn draw_file(&self, path: &Path, output: &mut impl Write) -> Result<ExitCode> {
        let Input { text, name, progress, .. } = Input::open(path)?;
        let mut blocks = BlockReader::new(text, Overlong::Stop);
        let mut block = Block::default();
        let mut board = QueryBoard::new();
        let mut log = FaultLog::new(&name);
        let mut line_number = 0;
        while blocks.fill(&mut block).with_context(|| format!("cannot read {name}"))? {
            let mut reader = query_reader(block.text()).with_size(self.size);
            progress.suspend(|| {
                while let Some(line) = reader.read_line(&mut board) {
                    line_number += 1;
                    match line {
                        Line::Query(square) => self.draw(line_number, &board, square, output)?,
                        Line::Blank => {}
                        Line::Malformed(error) => {
                            output.flush()?;
                            log.report(line_number, &error);
                        }
                    }
                }
                output.flush()
            })?;
        }
        let consequence = if blocks.stopped_early() {
            "not drawn; nothing after the overlong line was read"
        } else {
            "not drawn"
        };
        drop((blocks, progress));
        Ok(log.finish(consequence))
    }

    /// Draws one board, between its answer and the reason for it.
    fn draw(
        &self,
        line_number: u64,
        board: &QueryBoard,
        queried: Square,
        output: &mut impl Write,
    ) -> io::Result<()> {
        writeln!(output, "Line {line_number}: {}", board.answer(queried))?;
        match self.layout {
            Layout::Marked => self.draw_marked(board, queried, output)?,
            Layout::Grid => grid::draw(board, self.size, self.style, output)?,
        }
        writeln!(output, "{}\n", explain(board, queried))
    }

    /// Draws a board with marks on the squares that decide its answer.
    fn draw_marked(
        &self,
        board: &QueryBoard,
        queried: Square,
        output: &mut impl Write,
    ) -> io::Result<()> {
        let shared = board.shared_squares();
        let attacked = match board.find(queried) {
            Some(found) if board.is_valid() => {
                board.attacks_ignoring_blockers(found).map(|placed| placed.square).collect()
            }
            _ => Bitboard::EMPTY,
        };
        let mark = |square| {
            if shared.contains(square) {
                Mark::Shared
            } else if square == queried {
                Mark::Chosen
            } else if attacked.contains(square) {
                Mark::Attacked
            } else {
                Mark::None
            }
        };
        let diagram = Diagram {
            size: self.size,
            column_label: |square| char::from(b'1' + square.file()),
            letter: |piece| QueryLetter(piece).to_byte().into(),
            ..Diagram::of_chess(Color::White, self.style)
        };
        let lines = diagram.lines(|square| {
            let piece = board.find(square).map(|placed| placed.piece);
            (piece, mark(square))
        });
        writeln!(output, "{}", lines.join("\n"))
    }
}

/// The reason for the answer to a query.
fn explain(board: &QueryBoard, queried: Square) -> String {
    if !board.is_valid() {
        return explain_shared_squares(board);
    }
    let Some(found) = board.find(queried) else {
        return format!("there is no piece at {}", coordinates(queried));
    };
    let attacked: Vec<String> = board.attacks_ignoring_blockers(found).map(describe).collect();
    if attacked.is_empty() {
        let enemy = !found.piece.color;
        return format!("{} attacks no {} piece", describe(found), enemy.adjective());
    }
    format!("{} attacks {}", describe(found), join_with_and(&attacked))
}

/// Which pieces share which squares.
fn explain_shared_squares(board: &QueryBoard) -> String {
    let mut sentences = Vec::new();
    for square in board.shared_squares() {
        let sharers = board.pieces().iter().filter(|placed| placed.square == square);
        let names: Vec<String> = sharers.map(|placed| placed.piece.to_string()).collect();
        sentences.push(format!("{} share {}", join_with_and(&names), coordinates(square)));
    }
    sentences.join("; ")
}

/// "white rook at 8,2".
fn describe(placed: PlacedPiece) -> String {
    format!("{} at {}", placed.piece, coordinates(placed.square))
}

/// The column and the row, from 1: "8,2".
fn coordinates(square: Square) -> String {
    format!("{},{}", square.file() + 1, square.rank() + 1)
}

/// "a", "a and b", "a, b and c".
fn join_with_and(items: &[String]) -> String {
    match items {
        [] | [_] => items.concat(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}
