//! The pieces as shapes, so that a diagram needs no font.

use chess_core::{Color, Piece, Role};
use maud::{Markup, html};

/// The foot that every piece stands on. All shapes fit a square of 100.
const FOOT: &str = "M24 86v-5q0-6 6-6h40q6 0 6 6v5z";

/// Every piece, for [`name`] to refer to.
pub(crate) fn definitions() -> Markup {
    html! {
        defs {
            @for piece in Piece::all() {
                @let (body, detail) = paths(piece.role);
                g id=(name(piece)) fill=(piece.color.pick("#fff", "#2b2926")) stroke="#151413"
                    stroke-width="3" stroke-linejoin="round" stroke-linecap="round" {
                    path d=(body) {}
                    path d=(FOOT) {}
                    path d=(detail) fill="none" stroke=(ink(piece.color)) {}
                }
            }
        }
    }
}

/// `white-knight`.
pub(super) fn name(piece: Piece) -> String {
    format!("{}-{}", piece.color.adjective(), piece.role)
}

fn ink(side: Color) -> &'static str {
    side.pick("#151413", "#d8d4cc")
}

/// The outline of a piece, and the lines drawn on it.
fn paths(role: Role) -> (&'static str, &'static str) {
    match role {
        Role::Pawn => {
            ("M34 75q9-10 10-22h-6q-2-6 5-8a12 12 0 1 1 14 0q7 2 5 8h-6q1 12 10 22z", "M36 75h28")
        }
        Role::Knight => (
            "M32 75q0-12 9-19q7-5 8-12q-5 5-12 6q-4 3-7 7q-10 1-12-8q7-11 12-20q3-4 8-6l1-10l9 7q28 3 25 55z",
            "M37 33h.1M55 28q11 9 11 36M35 75h34",
        ),
        Role::Bishop => (
            "M35 75q6-5 6-12q-10-5-9-16q2-12 15-24a5.5 5.5 0 1 1 6 0q13 12 15 24q1 11-9 16q0 7 6 12z",
            "M57 36l-8 12M43 63h14M37 75h26",
        ),
        Role::Rook => {
            ("M32 75l3-34l-7-6v-17h10v7h7v-7h10v7h7v-7h10v17l-7 6l3 34z", "M37 41h26M35 75h30")
        }
        Role::Queen => (
            "M30 75l-13-41a4.5 4.5 0 1 1 3-1l13 19l0-27a4.5 4.5 0 1 1 3 0l8 25l4.5-29a4.5 4.5 0 1 1 3 0l4.5 29l8-25a4.5 4.5 0 1 1 3 0l0 27l13-19a4.5 4.5 0 1 1 3 1l-13 41z",
            "M31 65q19-5 38 0M33 75h34",
        ),
        Role::King => (
            "M31 75q-2-9-9-16q-8-9-3-18q8-10 22-1q1-6 6-8v-8h-7v-6h7v-7h6v7h7v6h-7v8q5 2 6 8q14-9 22 1q5 9-3 18q-7 7-9 16z",
            "M41 42q7 8 9 19q2-11 9-19M31 66q19-6 38 0M34 75h32",
        ),
    }
}
