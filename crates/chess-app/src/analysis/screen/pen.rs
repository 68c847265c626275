//! Drawing arrows and squares with a cursor or the mouse.
//!
//! The right button always draws. While the pen is in hand, so do the left button and the keys.

use chess_core::tree::Brush;
use chess_core::{Color, Square};
use chess_study::analysis::Shape;
use tui_kit::{Binding, Keymap};

use crate::analysis::command::Edit;
use crate::analysis::shapes::BRUSHES;
use crate::board::cursor;
use crate::board::drawing::Board;
use crate::board::messages::{Message, Tone};
use crate::target::{Input, Target};
use crate::words::annotation::color_name;

/// The colour to draw in, and the shape that is under way.
#[derive(Debug, Default)]
pub(super) struct Pen {
    /// An index of [`BRUSHES`].
    color: usize,
    /// Where the pen is, while it is in hand.
    cursor: Option<Square>,
    /// The two ends of the shape so far.
    stroke: Option<(Square, Square)>,
}

/// What the pen has made of an input.
#[derive(Debug)]
pub(super) enum Outcome {
    /// It is not for the pen.
    Ignored,
    Used,
    Edit(Edit),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Key {
    /// Squares to the right, and up.
    Cursor(i8, i8),
    Touch,
    NextColor,
    Erase,
    Cancel,
}

impl Pen {
    /// The cursor starts in the middle of the board.
    pub(super) fn take_up(&mut self) {
        self.cursor = Square::new(4, 3);
    }

    pub(super) fn put_down(&mut self) {
        self.cursor = None;
        self.stroke = None;
    }

    /// Gives up the shape that is under way, and keeps the pen in hand.
    pub(super) fn cancel_stroke(&mut self) {
        self.stroke = None;
    }

    pub(super) fn is_in_hand(&self) -> bool {
        self.cursor.is_some()
    }

    pub(super) fn update(&mut self, input: &Input, bottom: Color) -> Outcome {
        let is_in_hand = self.is_in_hand();
        match *input {
            Input::Key(key) if is_in_hand => match self.keymap().command(key) {
                Some(key) => self.press_key(key, bottom),
                None => Outcome::Ignored,
            },
            Input::RightPress(target) => self.start(target),
            Input::RightDrag(target) => self.drag(target),
            Input::RightRelease(target) => self.release(target),
            Input::Press { target: Some(target), .. } if is_in_hand => self.start(target),
            Input::Drag(target) if is_in_hand => self.drag(target),
            Input::Release(target) if is_in_hand => self.release(Some(target)),
            _ => Outcome::Ignored,
        }
    }

    /// Shows the cursor, and the shape as it would be if it ended now.
    pub(super) fn mark(&self, board: &mut Board) {
        board.cursor = self.cursor.or(board.cursor);
        match self.shape() {
            Some(Shape::Arrow(arrow)) => board.arrows.push(arrow),
            Some(Shape::Square(square)) => board.highlights.push(square),
            None => {}
        }
    }

    pub(super) fn advice(&self) -> Message {
        let color = color_name(self.brush());
        let text = match self.stroke {
            None => format!("Drawing in {color}. Press Enter where an arrow starts, or drag."),
            Some((from, _)) => format!(
                "Press Enter where the {color} arrow ends, or on {from} to colour that square."
            ),
        };
        Message(Tone::Plain, text)
    }

    pub(super) fn keymap(&self) -> Keymap<Key> {
        let is_drawing = self.stroke.is_some();
        Keymap::from([
            cursor::arrows(Key::Cursor),
            Binding::new("Enter", Key::Touch).footer(if is_drawing { "end" } else { "start" }),
            Binding::new("@", Key::NextColor).footer("colour"),
            Binding::new("Backspace", Key::Erase).footer("erase all"),
            Binding::new("Esc", Key::Cancel)
                .footer(if is_drawing { "cancel" } else { "done" })
                .pinned(),
        ])
    }

    fn brush(&self) -> Brush {
        BRUSHES[self.color]
    }

    fn shape(&self) -> Option<Shape> {
        self.stroke.map(|(from, to)| Shape::between(from, to, self.brush()))
    }

    fn press_key(&mut self, key: Key, bottom: Color) -> Outcome {
        match key {
            Key::Cursor(right, up) => {
                if let Some(next) = self.cursor.and_then(|at| cursor::step(at, right, up, bottom)) {
                    self.move_to(next);
                }
            }
            Key::Touch if self.stroke.is_some() => return self.finish(),
            Key::Touch => self.stroke = self.cursor.map(|square| (square, square)),
            Key::NextColor => self.color = (self.color + 1) % BRUSHES.len(),
            Key::Erase => return Outcome::Edit(Edit::Erase),
            Key::Cancel if self.stroke.is_some() => self.stroke = None,
            Key::Cancel => self.put_down(),
        }
        Outcome::Used
    }

    fn start(&mut self, target: Target) -> Outcome {
        self.stroke = square_of(target).map(|square| (square, square));
        self.drag(target)
    }

    fn drag(&mut self, target: Target) -> Outcome {
        let Some(square) = square_of(target) else { return Outcome::Ignored };
        self.move_to(square);
        Outcome::Used
    }

    /// Letting go off the board draws nothing.
    fn release(&mut self, target: Option<Target>) -> Outcome {
        match target.and_then(square_of) {
            Some(square) => self.move_to(square),
            None => self.stroke = None,
        }
        self.finish()
    }

    fn move_to(&mut self, square: Square) {
        self.cursor = self.cursor.and(Some(square));
        self.stroke = self.stroke.map(|(from, _)| (from, square));
    }

    fn finish(&mut self) -> Outcome {
        let Some(shape) = self.shape() else { return Outcome::Ignored };
        self.stroke = None;
        Outcome::Edit(Edit::Draw(vec![shape]))
    }
}

/// A cell that shows two squares counts as the upper. The shape shows as it is dragged, so a slip
/// can be mended.
fn square_of(target: Target) -> Option<Square> {
    match target {
        Target::Square(square) | Target::Seam([square, _]) => Some(square),
        Target::Move(_) | Target::Item(_) => None,
    }
}
