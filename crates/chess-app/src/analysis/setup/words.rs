//! A set-up in words, for those who do not see its board.

use chess_core::Color;

use super::board::SetupBoard;
use super::command::SetupEvent;
use crate::board::diagram;
use crate::board::reply::Reply;
use crate::context::Context;
use crate::words::position::pieces_of;

pub(crate) fn describe(event: SetupEvent, board: &SetupBoard, context: &Context) -> Vec<Reply> {
    let piece_at = |square| board.piece_at(square);
    let lines = match event {
        SetupEvent::Started => {
            vec!["Setting up: type pieces such as Ke1 qd8, `clear`, `done` or `help`.".into()]
        }
        SetupEvent::Changed => match board.position() {
            Ok(position) => vec![position.to_string()],
            Err(reason) => vec![format!("{reason:#}")],
        },
        SetupEvent::DiagramAsked => {
            [diagram::of_pieces(piece_at, Color::White, &context.app.theme), rights(board)].concat()
        }
        SetupEvent::PiecesAsked => {
            let pieces = Color::ALL.map(|side| format!("{side}: {}", pieces_of(side, piece_at)));
            [pieces.into(), rights(board)].concat()
        }
    };
    lines.into_iter().map(Reply::Narration).collect()
}

/// Who is to move, and who may castle or capture en passant.
fn rights(board: &SetupBoard) -> Vec<String> {
    let setup = &board.setup;
    let mut lines = vec![format!("{} to move", setup.turn)];
    for side in Color::ALL {
        let rooks = setup.castling_rooks.into_iter();
        let own = rooks.filter(|rook| rook.rank() == side.rank_ahead(0));
        let squares: Vec<String> = own.map(|rook| rook.to_string()).collect();
        lines.push(match &squares[..] {
            [] => format!("{side} may not castle"),
            squares => format!("{side} may castle: {}", squares.join(", ")),
        });
    }
    lines.extend(setup.en_passant.map(|square| format!("En passant on {square}")));
    lines
}
