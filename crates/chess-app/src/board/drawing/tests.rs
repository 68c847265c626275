//! That pieces can be told apart, and arrows followed, on every kind of terminal.

use std::collections::HashSet;

use chess_core::tree::{Arrow, Brush};
use chess_core::{Color, Piece, Position, Role, Square};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Rect, Size};
use tui_kit::{Charset, ColorDepth};

use super::{Board, Geometry, Scale};
use crate::theme::{Theme, ThemeArguments};

/// The cells of a1 with `piece` on it, on the largest board that fits `rows`.
fn drawn(piece: Piece, rows: u16, theme: &Theme) -> Vec<Cell> {
    let (buffer, geometry) =
        rendered(&Board::of_pieces(|_| Some(piece), Color::White), rows, theme);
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

/// `board` on the largest squares that fit `rows`.
fn rendered(board: &Board, rows: u16, theme: &Theme) -> (Buffer, Geometry) {
    let scale = Scale::largest(Size::new(200, rows), theme);
    let geometry = Geometry::new(scale, (0, 0).into(), board.bottom);
    let mut buffer = Buffer::empty(Rect::from(((0, 0).into(), scale.size())));
    board.draw(geometry, theme, &mut buffer);
    (buffer, geometry)
}

fn arrow(squares: &str) -> Arrow {
    let (from, to) = squares.split_at(2);
    Arrow { brush: Brush::Red, from: from.parse().unwrap(), to: to.parse().unwrap() }
}

#[test]
fn an_arrow_shows_which_way_it_points_on_every_board_however_crowded() {
    let pairs = ["d4d5", "d4e4", "d4e5", "d4c5", "d4e6", "d4f5", "a1a2", "h7h8", "a1h8", "a8h8"];
    let pawn = Role::Pawn.of(Color::White);
    for charset in [Charset::Ascii, Charset::Unicode] {
        for depth in [ColorDepth::None, ColorDepth::Ansi16, ColorDepth::Ansi256] {
            let theme = ThemeArguments::default().theme_for(charset, depth);
            let sizes = [10, 18, 25, 34, 42, 50].into_iter();
            for (rows, piece) in sizes.flat_map(|rows| [(rows, None), (rows, Some(pawn))]) {
                for there in pairs.map(arrow) {
                    let back = Arrow { from: there.to, to: there.from, ..there };
                    let [there_look, back_look] = [there, back].map(|arrow| {
                        let mut board = Board::of_pieces(|_| piece, Color::White);
                        board.arrows.push(arrow);
                        rendered(&board, rows, &theme).0
                    });
                    assert!(there_look != back_look, "{charset:?} {depth:?} {rows} {there:?}");
                    let is_ascii = there_look.content.iter().all(|cell| cell.symbol().is_ascii());
                    assert!(is_ascii || charset == Charset::Unicode);
                }
            }
        }
    }
}

#[test]
fn without_colours_the_brushes_of_arrows_still_differ() {
    let pawn = Role::Pawn.of(Color::White);
    for charset in [Charset::Ascii, Charset::Console, Charset::Unicode] {
        let theme = ThemeArguments::default().theme_for(charset, ColorDepth::None);
        for rows in [10, 18, 25, 34, 42, 50] {
            let look = |squares, brush, piece| {
                let mut board = Board::of_pieces(|_| piece, Color::White);
                board.arrows.push(Arrow { brush, ..arrow(squares) });
                rendered(&board, rows, &theme).0.content
            };
            let brushes = [Brush::Green, Brush::Red, Brush::Yellow, Brush::Blue];
            let looks = HashSet::from(brushes.map(|brush| look("a1h8", brush, None)));
            assert_eq!(looks.len(), 4, "{charset:?} {rows}");
            // The review's two arrows differ however short and crowded they are.
            for squares in ["d4d5", "d4e4", "d4e5", "d4e6"] {
                let green = look(squares, Brush::Green, Some(pawn));
                let red = look(squares, Brush::Red, Some(pawn));
                assert!(green != red, "{charset:?} {rows} {squares}");
            }
        }
    }
}

#[test]
fn an_arrow_keeps_its_head_under_the_shaft_of_another() {
    let theme = ThemeArguments::default().theme_for(Charset::Unicode, ColorDepth::Ansi256);
    let tip = |arrows: &[Arrow]| {
        let mut board = Board::of_pieces(|_| None, Color::White);
        board.arrows = arrows.into();
        let (buffer, geometry) = rendered(&board, 25, &theme);
        let cells = geometry.cells("d4".parse().unwrap());
        buffer[(cells.x + cells.width / 2, cells.y + cells.height / 2)].clone()
    };
    let green = Arrow { brush: Brush::Green, ..arrow("d1d7") };
    assert_ne!(tip(&[arrow("d8d4")]), tip(&[green]));
    assert_eq!(tip(&[arrow("d8d4"), green]), tip(&[arrow("d8d4")]));
}

#[test]
fn arrows_look_like_this() {
    let position: Position = "r3k3/5p2/8/4p3/2BP4/8/P7/4K1N1 w - - 0 1".parse().unwrap();
    let mut board = Board::of_position(&position, Color::White);
    board.arrows = ["a8d8", "c4f7", "a2a4", "g1f3", "h4h7"].map(arrow).into();
    for (name, charset) in [("solid_arrows", Charset::Unicode), ("typed_arrows", Charset::Ascii)] {
        let theme = ThemeArguments::default().theme_for(charset, ColorDepth::Ansi256);
        let (buffer, _) = rendered(&board, 25, &theme);
        let rows = buffer.content.chunks(buffer.area.width.into());
        let rows: Vec<String> = rows.map(|row| row.iter().map(Cell::symbol).collect()).collect();
        let rows: Vec<&str> = rows.iter().map(|row| row.trim_end()).collect();
        insta::assert_snapshot!(name, rows.join("\n"));
    }
}
