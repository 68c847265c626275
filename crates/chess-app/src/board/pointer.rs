//! Pointing at squares: with a cursor that the arrows move, or by clicking and dragging.

use chess_core::{Color, Square};

use super::cursor;
use super::move_entry::{Entered, EntryError, MoveEntry, Selection};
use crate::target::Target;

/// The cursor on a board, and the piece under a mouse button that is down.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pointer {
    /// Hidden until a key asks for it.
    pub(super) cursor: Option<Square>,
    drag: Option<Drag>,
}

#[derive(Clone, Copy, Debug)]
struct Drag {
    from: Square,
    /// It was picked up already, so letting go where it stands puts it back.
    was_selected: bool,
}

impl Pointer {
    /// Moves the cursor as the board is drawn. The first press only shows it: on the piece that is
    /// picked up, or else on the mover's king's pawn.
    pub(super) fn move_cursor(&mut self, right: i8, up: i8, bottom: Color, entry: &MoveEntry) {
        self.cursor = match (self.cursor, entry.selection()) {
            (Some(square), _) => cursor::step(square, right, up, bottom).or(self.cursor),
            (None, Selection::Piece(square)) => Some(square),
            (None, _) => Square::new(4, entry.side().rank_ahead(1)),
        };
    }

    pub(super) fn press(&mut self, target: Target, entry: &mut MoveEntry) -> Entered {
        *self = Self::default();
        let square = square_meant(target, entry).ok_or(EntryError::BetweenSquares)?;
        let was_selected = entry.selection() == Selection::Piece(square);
        let entered = if was_selected { Ok(None) } else { entry.touch(square) };
        if entry.selection() == Selection::Piece(square) {
            self.drag = Some(Drag { from: square, was_selected });
        }
        entered
    }

    /// The cursor shows where the piece would land.
    pub(super) fn drag_over(&mut self, target: Target, entry: &MoveEntry) {
        if self.drag.is_some() {
            self.cursor = square_meant(target, entry);
        }
    }

    /// `None` if no piece was being dragged to another square.
    pub(super) fn release(&mut self, target: Target, entry: &mut MoveEntry) -> Option<Entered> {
        let drag = self.drag.take()?;
        self.cursor = None;
        if entry.selection() != Selection::Piece(drag.from) {
            return None;
        }
        let has_left = match target {
            Target::Seam(squares) => !squares.contains(&drag.from),
            _ => target != Target::Square(drag.from),
        };
        if has_left {
            return Some(entry.touch(square_meant(target, entry)?));
        }
        if drag.was_selected {
            entry.put_back();
        }
        None
    }
}

/// A cell between two squares counts only when just one of them makes sense.
fn square_meant(target: Target, entry: &MoveEntry) -> Option<Square> {
    match target {
        Target::Square(square) => Some(square),
        Target::Seam([upper, lower]) => match (entry.invites(upper), entry.invites(lower)) {
            (true, false) => Some(upper),
            (false, true) => Some(lower),
            _ => None,
        },
        Target::Item(_) | Target::Move(_) => None,
    }
}
