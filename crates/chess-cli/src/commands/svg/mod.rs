//! Diagrams as SVG, alone in a file or on a page.

mod pieces;

use chess_core::tree::{Arrow, Brush};
use chess_core::{Bitboard, Color, Position, Square};
use maud::{Markup, html};

pub(crate) use self::pieces::definitions;

/// The side of a square.
const SIDE: i32 = 100;
const LIGHT: &str = "#f0dcb8";
const DARK: &str = "#b58a62";

/// A position, and what is pointed out in it.
pub(crate) struct SvgDiagram<'a> {
    pub(crate) position: &'a Position,
    /// The side whose back rank is the lowest row.
    pub(crate) bottom: Color,
    pub(crate) tinted: Bitboard,
    /// Squares that get a ring.
    pub(crate) ringed: Bitboard,
    pub(crate) arrows: Vec<Arrow>,
}

impl SvgDiagram<'_> {
    /// A file of its own.
    pub(crate) fn document(&self) -> Markup {
        html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 800" width="400" height="400" {
                (self.contents())
                (definitions())
            }
        }
    }

    /// For a page that has the pieces' [`definitions`].
    pub(crate) fn inline(&self) -> Markup {
        html! { svg.diagram viewBox="0 0 800 800" role="img" { (self.contents()) } }
    }

    fn contents(&self) -> Markup {
        let dark_squares = Square::all().filter(|square| !square.is_light()).map(|square| {
            let (x, y) = self.corner(square);
            format!("M{x} {y}h{SIDE}v{SIDE}h-{SIDE}z")
        });
        html! {
            title { (self.position) }
            rect.light width="800" height="800" fill=(LIGHT) {}
            path.dark d=(dark_squares.collect::<Vec<_>>().concat()) fill=(DARK) {}
            @for (x, y) in self.tinted.into_iter().map(|square| self.corner(square)) {
                rect x=(x) y=(y) width=(SIDE) height=(SIDE) fill="#d6d23c" opacity="0.45" {}
            }
            (self.coordinates())
            @for square in self.position.occupied() {
                @if let Some(piece) = self.position.piece_at(square) {
                    @let (x, y) = self.corner(square);
                    use href={ "#" (pieces::name(piece)) } x=(x) y=(y) {}
                }
            }
            @for (x, y) in self.ringed.into_iter().map(|square| self.centre(square)) {
                circle cx=(x) cy=(y) r="43" fill="none" stroke=(color(Brush::Green)) stroke-width="8" opacity="0.8" {}
            }
            @for &arrow in &self.arrows { (self.arrow(arrow)) }
        }
    }

    /// The files along the lowest row and the ranks up the left, each in the other squares' colour.
    fn coordinates(&self) -> Markup {
        html! {
            g font-family="sans-serif" font-size="22" font-weight="bold" {
                @for square in Square::all() {
                    @let (x, y) = self.corner(square);
                    @let ink = if square.is_light() { "#8a623e" } else { LIGHT };
                    @if y == 7 * SIDE {
                        text x=(x + 83) y=(y + 95) fill=(ink) { (square.file_letter()) }
                    }
                    @if x == 0 {
                        text x=(x + 3) y=(y + 22) fill=(ink) { (square.rank_digit()) }
                    }
                }
            }
        }
    }

    /// It is drawn pointing right, and then turned.
    fn arrow(&self, arrow: Arrow) -> Markup {
        let (x, y) = self.centre(arrow.from);
        let (to_x, to_y) = self.centre(arrow.to);
        let across = f64::from(to_x - x);
        let down = f64::from(to_y - y);
        let neck = across.hypot(down) - 48.0;
        let angle = down.atan2(across).to_degrees();
        html! {
            path.arrow d=(format!("M22-9H{neck:.0}v-17l42 26l-42 26v-17H22z"))
                transform=(format!("translate({x} {y}) rotate({angle:.1})"))
                fill=(color(arrow.brush)) opacity="0.82" {}
        }
    }

    fn corner(&self, square: Square) -> (i32, i32) {
        let file = i32::from(square.file());
        let rank = i32::from(square.rank());
        let (column, row) = self.bottom.pick((file, 7 - rank), (7 - file, rank));
        (column * SIDE, row * SIDE)
    }

    fn centre(&self, square: Square) -> (i32, i32) {
        let (x, y) = self.corner(square);
        (x + SIDE / 2, y + SIDE / 2)
    }
}

/// The colour of an arrow.
pub(crate) fn color(brush: Brush) -> &'static str {
    match brush {
        Brush::Green => "#1b8038",
        Brush::Red => "#cc2b2b",
        Brush::Yellow => "#e08e00",
        Brush::Blue => "#2563c9",
    }
}
