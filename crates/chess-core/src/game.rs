//! A game in progress: its moves, its captured pieces and its ending.

use linkedlist::LinkedList;

use crate::{Color, DrawClaim, Ending, Move, Piece, Position, Refusal};

/// A game from some start position, with every move and position so far.
#[derive(Clone, Debug)]
pub struct Game {
    current: Position,
    /// The position before each move.
    earlier: Vec<Position>,
    moves: Vec<Move>,
    /// By the side that took them, latest first, so that undo is a `pop_front`.
    captures: [LinkedList<Piece>; 2],
    /// An ending that the board does not show: resignation, time, agreement or a claim.
    declared: Option<Ending>,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Self {
        Self {
            current: start,
            earlier: Vec::new(),
            moves: Vec::new(),
            captures: Default::default(),
            declared: None,
        }
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.current
    }

    /// The position before each of [`moves`](Self::moves), oldest first.
    pub fn earlier_positions(&self) -> &[Position] {
        &self.earlier
    }

    /// The moves played, oldest first.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The pieces that `color` has taken, latest first.
    pub fn captured_by(&self, color: Color) -> &LinkedList<Piece> {
        &self.captures[color.index()]
    }

    /// Plays a move of a live game.
    ///
    /// # Errors
    ///
    /// If the game is over, or the move is not legal here.
    pub fn play(&mut self, chosen: Move) -> Result<(), Refusal> {
        if let Some(ending) = self.ending() {
            return Err(Refusal::GameOver(ending));
        }
        if self.current.pass() == Some(chosen) {
            return Err(Refusal::PassInPlay);
        }
        self.replay(chosen)
    }

    /// Plays a move from a record. Records may hold passes, and often go on past an automatic draw.
    ///
    /// # Errors
    ///
    /// If the move is neither legal here nor a pass.
    pub fn replay(&mut self, recorded: Move) -> Result<(), Refusal> {
        if !self.current.is_legal(recorded) && self.current.pass() != Some(recorded) {
            return Err(Refusal::ForeignMove);
        }
        self.push(recorded);
        Ok(())
    }

    /// Plays a move that is known to be legal, or a pass.
    pub(crate) fn push(&mut self, recorded: Move) {
        if let Some(piece) = self.current.captured_by(recorded) {
            self.captures[self.current.turn().index()].push_front(piece);
        }
        self.earlier.push(self.current.clone());
        self.moves.push(recorded);
        self.current.apply(recorded);
        self.declared = None;
    }

    /// Takes back the last move, and with it any ending.
    pub fn undo(&mut self) -> Option<Move> {
        let (before, undone) = self.earlier.pop().zip(self.moves.pop())?;
        if before.captured_by(undone).is_some() {
            self.captures[before.turn().index()].pop_front();
        }
        self.current = before;
        self.declared = None;
        Some(undone)
    }

    /// Why the game is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        self.declared.or_else(|| Ending::on_the_board(&self.current, self.earlier.iter().rev()))
    }

    /// The draw that a player could claim now.
    pub fn available_claim(&self) -> Option<DrawClaim> {
        DrawClaim::available(&self.current, self.earlier.iter().rev())
            .filter(|_| self.ending().is_none())
    }

    /// Ends the game with the [available claim](Self::available_claim), if there is one.
    pub fn claim_draw(&mut self) -> Option<Ending> {
        self.available_claim().map(|claim| self.declare(Ending::Claimed(claim)))
    }

    /// Ends the game because `flagged` ran out of time, unless it is over already, and returns its
    /// ending: a loss, or a draw if the opponent could never mate.
    pub fn flag_falls(&mut self, flagged: Color) -> Ending {
        self.declare(Ending::on_time(flagged, &self.current))
    }

    fn declare(&mut self, ending: Ending) -> Ending {
        self.ending().unwrap_or_else(|| *self.declared.insert(ending))
    }
}
