//! A query's board, and its answer in words.

use std::io::{self, Write};

use chess_core::query::{QueryBoard, QueryLetter};
use chess_core::{Bitboard, Color, PlacedPiece, Square};

use chess_app::board::diagram::{Diagram, DiagramStyle, Mark};

pub(super) fn draw(
    board: &QueryBoard,
    queried: Square,
    size: u8,
    style: DiagramStyle,
    output: &mut impl Write,
) -> io::Result<()> {
    let found = board.find(queried).filter(|_| board.is_valid());
    let victims = || found.into_iter().flat_map(|piece| board.attacks_ignoring_blockers(piece));
    let attacked: Bitboard = victims().map(|placed| placed.square).collect();
    let shared = board.shared_squares();
    let diagram = Diagram {
        size,
        column_label: |square| char::from(b'1' + square.file()),
        letter: |piece| QueryLetter(piece).to_byte().into(),
        ..Diagram::of_chess(Color::White, style)
    };
    let mark = |square| match square {
        _ if shared.contains(square) => Mark::Shared,
        _ if square == queried => Mark::Chosen,
        _ if attacked.contains(square) => Mark::Attacked,
        _ => Mark::None,
    };
    let lines =
        diagram.lines(|square| (board.find(square).map(|placed| placed.piece), mark(square)));
    writeln!(output, "{}", lines.join("\n"))?;

    let explanation = match found {
        _ if !board.is_valid() => clashes(board),
        None => format!("there is no piece at {}", coordinates(queried)),
        Some(piece) if attacked.is_empty() => {
            format!("{} attacks no {} piece", describe(piece), (!piece.piece.color).adjective())
        }
        Some(piece) => {
            format!("{} attacks {}", describe(piece), in_prose(victims().map(describe)))
        }
    };
    writeln!(output, "{explanation}\n")
}

fn clashes(board: &QueryBoard) -> String {
    let clash = |square| {
        let sharers = board.pieces().iter().filter(|placed| placed.square == square);
        format!(
            "{} share {}",
            in_prose(sharers.map(|placed| placed.piece.to_string())),
            coordinates(square)
        )
    };
    board.shared_squares().into_iter().map(clash).collect::<Vec<_>>().join("; ")
}

fn describe(placed: PlacedPiece) -> String {
    format!("{} at {}", placed.piece, coordinates(placed.square))
}

fn coordinates(square: Square) -> String {
    format!("{},{}", square.file() + 1, square.rank() + 1)
}

/// "a", "a and b", "a, b and c".
fn in_prose(items: impl Iterator<Item = String>) -> String {
    match &items.collect::<Vec<_>>()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        few => few.concat(),
    }
}
