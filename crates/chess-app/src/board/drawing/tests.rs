//! That pieces can be told apart on every kind of terminal.

use std::collections::HashSet;

use chess_core::{Color, Piece, Role, Square};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Rect, Size};
use tui_kit::{Charset, ColorDepth};

use super::{Board, Geometry, Scale};
use crate::theme::{Theme, ThemeArguments};

/// The cells of a1 with `piece` on it, on the largest board that fits `rows`.
fn drawn(piece: Piece, rows: u16, theme: &Theme) -> Vec<Cell> {
    let scale = Scale::largest(Size::new(200, rows), theme);
    let geometry = Geometry::new(scale, (0, 0).into(), Color::White);
    let mut buffer = Buffer::empty(Rect::from(((0, 0).into(), scale.size())));
    Board::of_pieces(|_| Some(piece), Color::White).draw(geometry, theme, &mut buffer);
    let a1 = Square::new(0, 0).unwrap();
    geometry.cells(a1).positions().map(|cell| buffer[cell].clone()).collect()
}

#[test]
fn all_twelve_pieces_differ_and_use_only_what_the_terminal_has() {
    for charset in [Charset::Ascii, Charset::Console, Charset::Unicode] {
        for depth in [ColorDepth::None, ColorDepth::Ansi16, ColorDepth::Ansi256] {
            let theme = ThemeArguments::default().theme_for(charset, depth);
            for rows in [10, 18, 25, 34, 42, 50] {
                let pieces = Role::ALL.into_iter().flat_map(|role| Color::ALL.map(|c| role.of(c)));
                let looks: HashSet<_> = pieces.map(|piece| drawn(piece, rows, &theme)).collect();
                assert_eq!(looks.len(), 12, "{charset:?} {depth:?} {rows}");
                let is_ascii = looks.iter().flatten().all(|cell| cell.symbol().is_ascii());
                assert!(is_ascii || charset == Charset::Unicode);
            }
        }
    }
}

#[test]
fn a_piece_fills_much_of_its_square_from_80_by_24_up() {
    let theme = ThemeArguments::default().theme_for(Charset::Unicode, ColorDepth::Ansi256);
    for rows in [18, 25] {
        let cells = drawn(Role::Rook.of(Color::White), rows, &theme);
        assert!(2 * cells.iter().filter(|cell| cell.symbol() != " ").count() > cells.len());
    }
}
