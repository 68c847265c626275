//! A game in progress: its moves, its captured pieces and its ending.

use linkedlist::LinkedList;

use crate::{Color, DrawClaim, Ending, Move, Piece, Position, Refusal};

/// A game from some start position, with every move and position so far.
#[derive(Clone, Debug)]
pub struct Game {
    /// The position now.
    current: Position,
    /// The position before each move.
    earlier: Vec<Position>,
    /// The moves played, oldest first.
    moves: Vec<Move>,
    /// A list for each side of the pieces that it took, latest first, so that undo is a `pop_front`.
    captures: [LinkedList<Piece>; 2],
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Self {
        Self {
            current: start,
            earlier: Vec::new(),
            moves: Vec::new(),
            captures: Default::default(),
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
        if !self.current.is_legal_or_pass(recorded) {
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
    }

    /// Takes back the last move.
    pub fn undo(&mut self) -> Option<Move> {
        let before = self.earlier.pop()?;
        let undone = self.moves.pop()?;
        if before.captured_by(undone).is_some() {
            self.captures[before.turn().index()].pop_front();
        }
        self.current = before;
        Some(undone)
    }

    /// The ending that the board shows, if any.
    pub fn ending(&self) -> Option<Ending> {
        Ending::on_the_board(&self.current, self.earlier.iter().rev())
    }

    /// The draw that a player could claim now. A game that is over has none.
    pub fn available_claim(&self) -> Option<DrawClaim> {
        let claim = DrawClaim::available(&self.current, self.earlier.iter().rev())?;
        if self.ending().is_some() { None } else { Some(claim) }
    }

    /// How the game ends here if the players claim every draw that they can.
    pub fn ending_or_claim(&self) -> Option<Ending> {
        self.ending().or_else(|| self.available_claim().map(Ending::Claimed))
    }
}
