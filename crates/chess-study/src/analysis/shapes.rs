//! Drawing arrows and squares on a position, which PGN keeps as `[%cal]` and `[%csl]`.

use std::mem;

use chess_core::Square;
use chess_core::tree::{Arrow, Brush, Comment, Highlight, Notes};

use super::{EditError, EditKind, Editor};

const ARROWS: &str = "cal";
const SQUARES: &str = "csl";

/// Something that is drawn on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// An arrow.
    Arrow(Arrow),
    /// A coloured square.
    Square(Highlight),
}

impl Shape {
    /// An arrow or, if it would end where it starts, that square.
    pub fn between(from: Square, to: Square, brush: Brush) -> Self {
        if from == to {
            Self::Square(Highlight { brush, square: to })
        } else {
            Self::Arrow(Arrow { brush, from, to })
        }
    }

    /// Whether `notes` have it, in this colour.
    pub fn is_in(self, notes: &Notes) -> bool {
        match self {
            Self::Arrow(arrow) => notes.arrows().any(|drawn| drawn == arrow),
            Self::Square(square) => notes.highlights().any(|drawn| drawn == square),
        }
    }

    /// The other entries of its command stay as they are written, whatever their colour.
    fn toggle(self, notes: &mut Notes) {
        let (command, brush, squares) = match self {
            Self::Arrow(Arrow { brush, from, to }) => (ARROWS, brush, format!("{from}{to}")),
            Self::Square(Highlight { brush, square }) => (SQUARES, brush, square.to_string()),
        };
        let was_drawn = self.is_in(notes);
        let mut entries = take_entries(notes, command);
        entries.retain(|entry| entry.get(1..) != Some(&squares));
        if !was_drawn {
            entries.push(format!("{}{squares}", letter(brush)));
        }
        if !entries.is_empty() {
            notes.comments.push(Comment::new(&format!("[%{command} {}]", entries.join(","))));
        }
    }
}

#[expect(clippy::missing_errors_doc, reason = "each fails only as its EditError says")]
impl Editor {
    /// Draws `shapes` on the position at the cursor, as one edit. One that is there already is
    /// erased, and one that is there in another colour takes the new one.
    pub fn draw(&mut self, shapes: &[Shape]) -> Result<(), EditError> {
        self.edit_notes(EditKind::Drawing, |notes| {
            for shape in shapes {
                shape.toggle(notes);
            }
        })
    }

    /// Erases the arrows and squares of the position at the cursor, which must have some.
    pub fn erase(&mut self) -> Result<(), EditError> {
        if self.notes().arrows().count() + self.notes().highlights().count() == 0 {
            return Err(EditError::NoDrawing);
        }
        self.edit_notes(EditKind::Drawing, |notes| {
            take_entries(notes, ARROWS);
            take_entries(notes, SQUARES);
        })
    }
}

fn letter(brush: Brush) -> char {
    match brush {
        Brush::Green => 'G',
        Brush::Red => 'R',
        Brush::Yellow => 'Y',
        Brush::Blue => 'B',
    }
}

/// Removes `command` from the comments after the move, and returns its entries, such as `Ge2e4`.
fn take_entries(notes: &mut Notes, command: &str) -> Vec<String> {
    let lists = notes.comments.iter().flat_map(|comment| comment.arguments(command));
    let entries = lists.flat_map(|list| list.split(',')).map(str::trim);
    let entries = entries.filter(|entry| !entry.is_empty()).map(String::from).collect();
    // What is drawn in front of the move belongs to the position before it.
    let before = mem::take(&mut notes.before);
    notes.remove_command(command);
    notes.before = before;
    entries
}
