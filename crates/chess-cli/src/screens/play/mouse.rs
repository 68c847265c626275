//! Clicking and dragging.

use std::time::Instant;

use chess_core::{Role, Square};

use super::{GameScreen, Mode};
use crate::screens::{Message, Target, Tone};
use crate::session::play::table::Hand;

/// A piece under a mouse button that is down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grip {
    square: Square,
    /// It was in hand already, so letting go without a drag puts it back.
    was_held: bool,
}

impl GameScreen {
    pub(crate) fn press(&mut self, target: Target, now: Instant) {
        self.messages.clear();
        (self.grip, self.cursor) = (None, None);
        match (target, self.mode()) {
            (Target::Item(index), Mode::Promoting) => {
                self.table.promote(Role::PROMOTIONS[index], now);
            }
            (_, Mode::Promoting) => self.table.put_back(),
            (Target::Item(plies), _) => self.browse(plies),
            _ if self.browsed.take().is_some() => {}
            _ => {
                // A square that is typed but not sent already shows its moves, so it is as good as held.
                if let Ok(typed) = self.typed.text().parse() {
                    self.typed.take();
                    self.table.put_back();
                    self.table.touch(typed, now);
                }
                let Some(square) = self.square_meant(target) else {
                    let advice = "Click nearer the middle of a square.";
                    return self.messages.push(Message(Tone::Plain, advice.to_owned()));
                };
                let was_held = self.table.hand() == Hand::Holding(square);
                if !was_held {
                    self.table.touch(square, now);
                }
                self.grip = Some(Grip { square, was_held }).filter(|grip| self.is_holding(*grip));
            }
        }
    }

    /// The cursor shows where the piece would land.
    pub(crate) fn drag(&mut self, target: Target) {
        if self.grip.is_some() {
            self.cursor = self.square_meant(target);
        }
    }

    pub(crate) fn release(&mut self, target: Target, now: Instant) {
        let Some(grip) = self.grip.take().filter(|grip| self.is_holding(*grip)) else { return };
        self.cursor = None;
        let has_left = match target {
            Target::Seam(squares) => !squares.contains(&grip.square),
            _ => target != Target::Square(grip.square),
        };
        match self.square_meant(target) {
            Some(square) if has_left => self.table.touch(square, now),
            _ if grip.was_held && !has_left => self.table.put_back(),
            _ => {}
        }
    }

    fn is_holding(&self, grip: Grip) -> bool {
        self.table.hand() == Hand::Holding(grip.square)
    }

    /// A cell between two squares counts only when just one of them makes sense.
    fn square_meant(&self, target: Target) -> Option<Square> {
        match target {
            Target::Square(square) => Some(square),
            Target::Seam([upper, lower]) => {
                match [upper, lower].map(|square| self.table.invites(square)) {
                    [true, false] => Some(upper),
                    [false, true] => Some(lower),
                    _ => None,
                }
            }
            Target::Item(_) => None,
        }
    }
}
