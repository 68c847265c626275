//! Making a move: all at once, or a square at a time.

use chess_core::{Color, Move, Position, Refusal, Role, Square};

use super::premove::Premove;
use crate::words::position::{Checks, not_the_movers};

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
    #[error("{0} will not be possible, whatever your opponent plays")]
    NoPremove(String),
    #[error("Click nearer the middle of a square.")]
    BetweenSquares,
}

impl EntryError {
    /// The same, with the moves that an ambiguous one could mean spelt as `checks` says.
    pub(super) fn with_checks(mut self, checks: Checks) -> Self {
        if let Self::Illegal { refusal: Refusal::Ambiguous(moves), .. } = &mut self {
            *moves = moves.iter().map(|san| checks.spell(san)).collect();
        }
        self
    }
}

/// A legal move once it is complete, or `None` while it is being made.
pub(crate) type Entered = Result<Option<Move>, EntryError>;

/// A move being made in one position, or ahead of the opponent's move there.
#[derive(Clone, Debug)]
pub(crate) struct MoveEntry {
    position: Position,
    /// Where the move may come to be played: in `position`, or after any of the opponent's moves.
    prospects: Vec<Position>,
    selection: Selection,
    premove: Option<Premove>,
}

impl Default for MoveEntry {
    fn default() -> Self {
        Self::new(Position::start(), false)
    }
}

impl MoveEntry {
    fn new(position: Position, is_ahead: bool) -> Self {
        let mut prospects = Vec::new();
        if is_ahead {
            prospects.extend(position.legal_moves().iter().map(|&reply| position.after(reply)));
        }
        if prospects.is_empty() {
            prospects.push(position.clone());
        }
        Self { position, prospects, selection: Selection::None, premove: None }
    }

    /// Turns to `position`, where the user may be waiting for the opponent. If it is another, a move
    /// that is half made is abandoned, unless it was made ahead for this very position.
    pub(crate) fn follow(&mut self, position: &Position, is_waiting: bool) {
        if *position == self.position && is_waiting == self.is_ahead() {
            return;
        }
        let before = std::mem::replace(self, Self::new(position.clone(), is_waiting));
        if before.is_ahead() && before.prospects.contains(position) {
            self.premove = before.premove;
            if matches!(before.selection, Selection::Piece(square) if self.is_own(square)) {
                self.selection = before.selection;
            }
        }
    }

    /// The side whose move is being made.
    pub(crate) fn side(&self) -> Color {
        self.prospects[0].turn()
    }

    /// Whether the opponent has yet to move.
    pub(crate) fn is_ahead(&self) -> bool {
        self.side() != self.position.turn()
    }

    /// Every move that the piece on `square` may come to have.
    pub(crate) fn moves_from(&self, square: Square) -> Vec<Move> {
        self.prospects.iter().flat_map(|position| position.legal_moves_from(square)).collect()
    }

    pub(super) fn premove(&self) -> Option<&Premove> {
        self.premove.as_ref()
    }

    /// The premove once the opponent has moved, with the move that it comes to if it is still possible.
    pub(super) fn take_due_premove(&mut self) -> Option<(Premove, Option<Move>)> {
        let is_due = !self.is_ahead();
        let premove = self.premove.take_if(|_| is_due)?;
        let chosen = premove.in_position(&self.position);
        Some((premove, chosen))
    }

    /// Cancels the premove, and returns it.
    pub(super) fn take_premove(&mut self) -> Option<Premove> {
        self.premove.take()
    }

    pub(crate) fn selection(&self) -> Selection {
        self.selection
    }

    /// Abandons a move that is half made.
    pub(crate) fn put_back(&mut self) {
        self.selection = Selection::None;
    }

    /// Whether `square` holds a piece of the side whose move is being made.
    pub(crate) fn is_own(&self, square: Square) -> bool {
        self.position.by_color(self.side()).contains(square)
    }

    /// Whether touching `square` would complete a move, or pick up a piece that has one.
    pub(crate) fn invites(&self, square: Square) -> bool {
        match self.selection {
            Selection::Piece(from) => matches!(
                self.read(|position| position.move_between(from, square, None)),
                Ok(_) | Err(Refusal::PromotionMissing(_))
            ),
            _ => !self.moves_from(square).is_empty(),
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
        match self.read(|position| position.read_typed_move(&text)) {
            Ok(chosen) => Ok(self.complete(chosen, text.contains(['x', 'X']))),
            Err(refusal @ Refusal::Unreadable(_)) => Err(EntryError::Unreadable { text, refusal }),
            Err(refusal @ Refusal::PromotionMissing(_)) => {
                let as_queen = format!("{}=Q", text.trim_end_matches(['+', '#', '!', '?', '=']));
                let queening = self.read(|position| position.read_typed_move(&as_queen));
                let queening = queening.map_err(|_| EntryError::Square(refusal))?;
                self.move_between(queening.from(), queening.to(), None)
            }
            Err(refusal) => Err(self.refuse(text, refusal)),
        }
    }

    /// Picks up the piece on `square`, puts it back, or moves the selected piece there.
    pub(crate) fn touch(&mut self, square: Square) -> Entered {
        let had_premove = self.take_premove().is_some();
        match self.selection {
            Selection::Piece(from) if from == square => self.put_back(),
            // The only moves onto a piece of one's own are castling, and taking back ahead of time.
            Selection::Piece(from) if !self.is_own(square) || self.invites(square) => {
                return self.move_between(from, square, None);
            }
            before if self.is_own(square) => {
                self.selection = Selection::Piece(square);
                if let Selection::Piece(from) = before
                    && !self.is_ahead()
                    && self.position.role_at(from) == Some(Role::King)
                    && let Err(refusal) = self.position.move_between(from, square, None)
                    && !matches!(refusal, Refusal::OwnPiece(_) | Refusal::CannotReach(..))
                {
                    return Err(EntryError::Square(refusal));
                }
            }
            _ if had_premove || self.is_ahead() => {}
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
        match self.read(|position| position.move_between(from, to, role)) {
            Ok(chosen) => Ok(self.complete(chosen, false)),
            Err(Refusal::PromotionMissing(_)) => {
                self.selection = Selection::Promotion { from, to };
                Ok(None)
            }
            Err(refusal) => Err(self.refuse(format!("{from}-{to}"), refusal)),
        }
    }

    /// The move that `read` finds in any prospect, or else the refusal that comes nearest to one.
    /// A text must not come to mean another piece because of one reply that the opponent may make.
    fn read(&self, read: impl Fn(&Position) -> Result<Move, Refusal>) -> Result<Move, Refusal> {
        let distance = |outcome: &Result<Move, Refusal>| match outcome {
            Err(Refusal::Ambiguous(_)) => 0,
            // `bxc6` reads as the bishop's wherever the pawn has nothing to take.
            Ok(found) if self.position.role_at(found.from()) == Some(Role::Pawn) => 1,
            Err(Refusal::PromotionMissing(_)) => 2,
            Ok(_) => 3,
            Err(_) => 4,
        };
        self.prospects.iter().map(read).min_by_key(distance).expect("there is always a prospect")
    }

    /// `chosen` if it is to be played now. Ahead of the opponent's move, it becomes the premove.
    fn complete(&mut self, chosen: Move, is_capture: bool) -> Option<Move> {
        self.put_back();
        if self.is_ahead() {
            self.premove = Some(Premove { chosen, is_capture });
            return None;
        }
        self.premove = None;
        Some(chosen)
    }

    fn refuse(&self, attempt: String, refusal: Refusal) -> EntryError {
        if self.is_ahead() && !matches!(refusal, Refusal::Ambiguous { .. }) {
            return EntryError::NoPremove(attempt);
        }
        EntryError::Illegal { attempt, refusal }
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
