//! Making a move: all at once, or a square at a time.

use std::time::Instant;

use chess_core::{Move, Refusal, Role, Square};

use super::{Outcome, Table};
use crate::session::play::command;

/// How much of a move has been made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hand {
    Empty,
    Holding(Square),
    /// Only the new piece is left to choose.
    Promoting {
        from: Square,
        to: Square,
    },
}

impl Table {
    /// Picks up the piece on `square`, puts it back, or moves the piece in hand there.
    pub(crate) fn touch(&mut self, square: Square, now: Instant) {
        self.check_flag(now);
        let outcome = self.ensure_may_move().and_then(|()| self.try_touch(square, now));
        outcome.unwrap_or_else(|reason| self.refuse(reason));
    }

    /// Completes a promotion.
    pub(crate) fn promote(&mut self, role: Role, now: Instant) {
        self.check_flag(now);
        if let Hand::Promoting { from, to } = self.hand {
            let outcome = self.move_between(from, to, Some(role), now);
            outcome.unwrap_or_else(|reason| self.refuse(reason));
        }
    }

    /// Abandons a move that is half made.
    pub(crate) fn put_back(&mut self) {
        self.hand = Hand::Empty;
    }

    /// Whether touching `square` would complete a move, or pick up a piece that has one.
    pub(crate) fn invites(&self, square: Square) -> bool {
        let position = self.live.position();
        match self.hand {
            Hand::Holding(from) => matches!(
                position.move_between(from, square, None),
                Ok(_) | Err(Refusal::PromotionMissing(_))
            ),
            _ => !position.legal_moves_from(square).is_empty(),
        }
    }

    pub(crate) fn enter_move(&mut self, text: &str, now: Instant) -> Outcome {
        if let Hand::Promoting { from, to } = self.hand {
            self.hand = Hand::Empty;
            if let Some(role) = promotion_named(text) {
                return self.move_between(from, to, Some(role), now);
            }
        }
        let reading = self.live.position().read_typed_move(text);
        if let Err(refusal @ Refusal::Unreadable(_)) = reading {
            return Err(match command::nearest(text) {
                Some(meant) => format!("{refusal}; did you mean `{meant}`?"),
                None => format!("{refusal} or a command; `help` lists those"),
            });
        }
        self.ensure_may_move()?;
        let square = text.parse().ok();
        match (square.filter(|&square| self.hand != Hand::Empty || self.is_own(square)), reading) {
            (Some(square), _) => {
                self.try_touch(square, now)?;
                if self.hand == Hand::Holding(square) {
                    self.list_moves(Some(square))
                } else {
                    Ok(())
                }
            }
            (None, Ok(chosen)) => self.play(chosen, now),
            (None, Err(refusal @ Refusal::PromotionMissing(_))) => {
                let as_queen = format!("{}=Q", text.trim_end_matches(['+', '#', '!', '?', '=']));
                let queening = self.live.position().read_typed_move(&as_queen);
                let queening = queening.map_err(|_| refusal.to_string())?;
                self.move_between(queening.from(), queening.to(), None, now)
            }
            (None, Err(refusal)) => Err(format!("{text}: {refusal}")),
        }
    }

    pub(crate) fn play(&mut self, chosen: Move, now: Instant) -> Outcome {
        self.live.play(chosen, now).map_err(|refusal| refusal.to_string())?;
        self.narrate_move(now);
        self.after_change(now);
        Ok(())
    }

    pub(crate) fn ensure_may_move(&self) -> Outcome {
        self.ensure_unfinished()?;
        if self.is_computers_turn() { Err("it is the computer's turn".to_owned()) } else { Ok(()) }
    }

    fn try_touch(&mut self, square: Square, now: Instant) -> Outcome {
        let position = self.live.position();
        match self.hand {
            Hand::Holding(held) if held == square => self.hand = Hand::Empty,
            // The only move onto a piece of one's own is castling.
            Hand::Holding(held) if !self.is_own(square) || self.invites(square) => {
                return self.move_between(held, square, None, now);
            }
            held if self.is_own(square) => {
                let refused_castling = match held {
                    Hand::Holding(from) if position.role_at(from) == Some(Role::King) => {
                        position.move_between(from, square, None).err().filter(is_about_castling)
                    }
                    _ => None,
                };
                self.hand = Hand::Holding(square);
                return refused_castling.map_or(Ok(()), |refusal| Err(refusal.to_string()));
            }
            _ => return self.explain_foreign(square),
        }
        Ok(())
    }

    fn move_between(
        &mut self,
        from: Square,
        to: Square,
        role: Option<Role>,
        now: Instant,
    ) -> Outcome {
        self.hand = Hand::Empty;
        match self.live.position().move_between(from, to, role) {
            Ok(chosen) => self.play(chosen, now),
            Err(Refusal::PromotionMissing(_)) => {
                self.hand = Hand::Promoting { from, to };
                self.narrate("Promote to which piece: q, r, b or n?");
                Ok(())
            }
            Err(refusal) => Err(format!("{from}-{to}: {refusal}")),
        }
    }

    /// Says why `square`, which holds none of the mover's pieces, has no moves.
    pub(crate) fn explain_foreign(&self, square: Square) -> Outcome {
        let refusal = match self.live.position().piece_at(square) {
            Some(piece) => Refusal::NotYourTurn(chess_core::PlacedPiece { piece, square }),
            None => Refusal::EmptySquare(square),
        };
        Err(refusal.to_string())
    }

    pub(crate) fn is_own(&self, square: Square) -> bool {
        let position = self.live.position();
        position.by_color(position.turn()).contains(square)
    }
}

/// The piece that `text` names by its letter or in full, if a pawn may become one.
pub(crate) fn promotion_named(text: &str) -> Option<Role> {
    let name = text.trim_start_matches('=');
    let spells = |spelling: String| spelling.eq_ignore_ascii_case(name);
    Role::PROMOTIONS
        .into_iter()
        .find(|role| spells(role.letter().into()) || spells(role.to_string()))
}

fn is_about_castling(refusal: &Refusal) -> bool {
    !matches!(refusal, Refusal::OwnPiece(_) | Refusal::CannotReach(..))
}
