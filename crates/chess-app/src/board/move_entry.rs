//! Making a move: all at once, or a square at a time.

use chess_core::{Move, Position, Refusal, Role, Square};

use crate::words::position::not_the_movers;

/// How much of a move has been made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Selection {
    None,
    Piece(Square),
    /// Only the new piece is left to choose.
    Promotion {
        from: Square,
        to: Square,
    },
}

/// Why a text or a touch leads to no move.
#[derive(Debug, thiserror::Error)]
pub(crate) enum EntryError {
    /// The text is not written as any move is, so it may have been meant as a command.
    #[error("{refusal}")]
    Unreadable { text: String, refusal: Refusal },
    #[error("{attempt}: {refusal}")]
    Illegal { attempt: String, refusal: Refusal },
    #[error(transparent)]
    Square(Refusal),
    #[error("Click nearer the middle of a square.")]
    BetweenSquares,
}

/// A legal move once it is complete, or `None` while it is being made.
pub(crate) type Entered = Result<Option<Move>, EntryError>;

/// A move being made in one position.
#[derive(Clone, Debug)]
pub(crate) struct MoveEntry {
    position: Position,
    selection: Selection,
}

impl Default for MoveEntry {
    fn default() -> Self {
        Self { position: Position::start(), selection: Selection::None }
    }
}

impl MoveEntry {
    /// Turns to `position`. If it is another, a move that is half made is abandoned.
    pub(crate) fn follow(&mut self, position: &Position) {
        if *position != self.position {
            *self = Self { position: position.clone(), selection: Selection::None };
        }
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn selection(&self) -> Selection {
        self.selection
    }

    /// Abandons a move that is half made.
    pub(crate) fn put_back(&mut self) {
        self.selection = Selection::None;
    }

    /// Whether `square` holds a piece of the side to move.
    pub(crate) fn is_own(&self, square: Square) -> bool {
        self.position.by_color(self.position.turn()).contains(square)
    }

    /// Whether touching `square` would complete a move, or pick up a piece that has one.
    pub(crate) fn invites(&self, square: Square) -> bool {
        match self.selection {
            Selection::Piece(from) => matches!(
                self.position.move_between(from, square, None),
                Ok(_) | Err(Refusal::PromotionMissing(_))
            ),
            _ => !self.position.legal_moves_from(square).is_empty(),
        }
    }

    /// Whether a pawn waits to be told what it becomes, and `text` tells it.
    pub(crate) fn names_promotion(&self, text: &str) -> bool {
        matches!(self.selection, Selection::Promotion { .. })
            && promotion_named(text.trim()).is_some()
    }

    /// Takes typed `text` as a move, a square or the piece that a pawn becomes.
    pub(crate) fn enter(&mut self, text: &str) -> Entered {
        let text = bare_move(text);
        if matches!(self.selection, Selection::Promotion { .. }) {
            match promotion_named(&text) {
                Some(role) => return self.promote(role),
                None => self.put_back(),
            }
        }
        if let Ok(square) = text.parse()
            && (self.selection != Selection::None || self.is_own(square))
        {
            return self.touch(square);
        }
        match self.position.read_typed_move(&text) {
            Ok(chosen) => {
                self.put_back();
                Ok(Some(chosen))
            }
            Err(refusal @ Refusal::Unreadable(_)) => Err(EntryError::Unreadable { text, refusal }),
            Err(refusal @ Refusal::PromotionMissing(_)) => {
                let as_queen = format!("{}=Q", text.trim_end_matches(['+', '#', '!', '?', '=']));
                let queening = self.position.read_typed_move(&as_queen);
                let queening = queening.map_err(|_| EntryError::Square(refusal))?;
                self.move_between(queening.from(), queening.to(), None)
            }
            Err(refusal) => Err(EntryError::Illegal { attempt: text, refusal }),
        }
    }

    /// Picks up the piece on `square`, puts it back, or moves the selected piece there.
    pub(crate) fn touch(&mut self, square: Square) -> Entered {
        match self.selection {
            Selection::Piece(from) if from == square => self.put_back(),
            // The only move onto a piece of one's own is castling.
            Selection::Piece(from) if !self.is_own(square) || self.invites(square) => {
                return self.move_between(from, square, None);
            }
            before if self.is_own(square) => {
                self.selection = Selection::Piece(square);
                if let Selection::Piece(from) = before
                    && self.position.role_at(from) == Some(Role::King)
                    && let Err(refusal) = self.position.move_between(from, square, None)
                    && !matches!(refusal, Refusal::OwnPiece(_) | Refusal::CannotReach(..))
                {
                    return Err(EntryError::Square(refusal));
                }
            }
            _ => return Err(EntryError::Square(not_the_movers(&self.position, square))),
        }
        Ok(None)
    }

    /// Completes a promotion, if one waits.
    pub(crate) fn promote(&mut self, role: Role) -> Entered {
        match self.selection {
            Selection::Promotion { from, to } => self.move_between(from, to, Some(role)),
            _ => Ok(None),
        }
    }

    fn move_between(&mut self, from: Square, to: Square, role: Option<Role>) -> Entered {
        self.put_back();
        match self.position.move_between(from, to, role) {
            Ok(chosen) => Ok(Some(chosen)),
            Err(Refusal::PromotionMissing(_)) => {
                self.selection = Selection::Promotion { from, to };
                Ok(None)
            }
            Err(refusal) => Err(EntryError::Illegal { attempt: format!("{from}-{to}"), refusal }),
        }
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

/// `line` without a move number in front, or a space between two squares.
fn bare_move(line: &str) -> String {
    let line = line.trim();
    let after_digits = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let bare =
        after_digits.strip_prefix('.').map_or(line, |rest| rest.trim_start_matches(['.', ' ']));
    match bare.split_whitespace().collect::<Vec<_>>()[..] {
        [] => line.to_owned(),
        [from, to] if from.parse::<Square>().and(to.parse::<Square>()).is_ok() => {
            [from, to].concat()
        }
        _ => bare.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_read_as_people_type_them() {
        for (line, expected) in [("12... Nf6", "Nf6"), (" e2 e4", "e2e4"), ("0-0", "0-0")] {
            assert_eq!(bare_move(line), expected);
        }
    }
}
