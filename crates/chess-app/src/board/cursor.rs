//! Steering a cursor over the board with the arrows.

use chess_core::{Color, Square};
use tui_kit::Binding;

/// The four arrows. `command` makes each one's command from its squares to the right, and up.
pub(crate) fn arrows<C>(command: impl Fn(i8, i8) -> C) -> Binding<C> {
    Binding::new("Left", command(-1, 0))
        .and("Up", command(0, 1))
        .and("Down", command(0, -1))
        .and("Right", command(1, 0))
        .footer("cursor")
}

/// Where such a step leads on a board that has `bottom` at its lower edge; `None` past an edge.
pub(crate) fn step(from: Square, right: i8, up: i8, bottom: Color) -> Option<Square> {
    let direction = bottom.pick(1, -1);
    from.offset(right * direction, up * direction)
}
