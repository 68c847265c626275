//! Clicking and dragging.

use chess_core::Square;

use super::{MoveInput, Reaction};
use crate::board::move_entry::{EntryError, Selection};
use crate::widgets::event::Target;

/// A piece under a mouse button that is down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drag {
    from: Square,
    /// It was picked up already, so letting go where it stands puts it back.
    was_selected: bool,
}

impl MoveInput {
    pub(super) fn press(&mut self, target: Target) -> Reaction {
        if !matches!(target, Target::Square(_) | Target::Seam(_)) {
            return Reaction::Ignored;
        }
        (self.drag, self.cursor) = (None, None);
        // A square that is typed but not sent already shows its moves, so it is as good as picked up.
        if let Ok(typed) = self.typed.text().parse() {
            self.typed.take();
            self.entry.put_back();
            self.entry.touch(typed).ok();
        }
        let Some(square) = self.square_meant(target) else {
            return Reaction::Refused(EntryError::BetweenSquares);
        };
        let was_selected = self.is_selected(square);
        let reaction =
            if was_selected { Reaction::Handled } else { self.entry.touch(square).into() };
        self.drag = self.is_selected(square).then_some(Drag { from: square, was_selected });
        reaction
    }

    /// The cursor shows where the piece would land.
    pub(super) fn drag_over(&mut self, target: Target) {
        if self.drag.is_some() {
            self.cursor = self.square_meant(target);
        }
    }

    pub(super) fn release(&mut self, target: Target) -> Reaction {
        let Some(drag) = self.drag.take().filter(|drag| self.is_selected(drag.from)) else {
            return Reaction::Ignored;
        };
        self.cursor = None;
        let has_left = match target {
            Target::Seam(squares) => !squares.contains(&drag.from),
            _ => target != Target::Square(drag.from),
        };
        match self.square_meant(target) {
            Some(square) if has_left => return self.entry.touch(square).into(),
            _ if drag.was_selected && !has_left => self.entry.put_back(),
            _ => {}
        }
        Reaction::Handled
    }

    fn is_selected(&self, square: Square) -> bool {
        self.entry.selection() == Selection::Piece(square)
    }

    /// A cell between two squares counts only when just one of them makes sense.
    fn square_meant(&self, target: Target) -> Option<Square> {
        match target {
            Target::Square(square) => Some(square),
            Target::Seam([upper, lower]) => {
                match [upper, lower].map(|square| self.entry.invites(square)) {
                    [true, false] => Some(upper),
                    [false, true] => Some(lower),
                    _ => None,
                }
            }
            Target::Item(_) | Target::Column(_) | Target::Move(_) => None,
        }
    }
}
