//! A position, and the moves that solve it.

use chess_core::{FenError, Move, Position, Refusal, Setup, Square};

use crate::moves::{end_of, read_line};

/// A position to solve. Its solution is legal and starts with a move of the solver's. It ends with
/// one too, unless the reply is stalemate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// What its source calls it; empty if nothing.
    pub id: String,
    /// How hard it is, on the scale of lichess's puzzle ratings.
    pub rating: Option<u16>,
    /// What it is about, by lichess's names, such as `fork`.
    pub themes: Vec<String>,
    mistake: Option<(Position, Move)>,
    position: Position,
    solution: Vec<Move>,
}

/// Why there is no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidPuzzle {
    /// The position cannot be read.
    #[error(transparent)]
    Fen(#[from] FenError),
    /// A move cannot be read or played.
    #[error(transparent)]
    Move(#[from] Refusal),
    /// A move does not belong to its position, or is a null move.
    #[error("a move of the solution is not legal")]
    IllegalMove,
    /// The solver has nothing to play.
    #[error("there is no solution")]
    NoSolution,
}

impl Puzzle {
    /// The puzzle in which the side to move plays `solution`. A reply at its end is dropped,
    /// unless it is stalemate.
    ///
    /// # Errors
    ///
    /// If the solution is empty or not legal.
    pub fn new(position: Position, mut solution: Vec<Move>) -> Result<Self, InvalidPuzzle> {
        if solution.is_empty() {
            return Err(InvalidPuzzle::NoSolution);
        }
        let end = solution.iter().try_fold(position.clone(), |end, &next| after(&end, next))?;
        if solution.len().is_multiple_of(2) && !end.is_stalemate() {
            solution.pop();
        }
        Ok(Self {
            id: String::new(),
            rating: None,
            themes: Vec::new(),
            mistake: None,
            position,
            solution,
        })
    }

    /// The puzzle that arises when the opponent plays `mistake` in the position `before`.
    ///
    /// # Errors
    ///
    /// If the solution is empty, or a move is not legal.
    pub fn after_mistake(
        before: Position,
        mistake: Move,
        solution: Vec<Move>,
    ) -> Result<Self, InvalidPuzzle> {
        let puzzle = Self::new(after(&before, mistake)?, solution)?;
        Ok(Self { mistake: Some((before, mistake)), ..puzzle })
    }

    /// Reads a puzzle as lichess gives it: the first of the `moves` is the opponent's mistake.
    ///
    /// ```
    /// use chess_study::puzzles::Puzzle;
    ///
    /// let puzzle = Puzzle::from_lichess("r5k1/5ppp/8/8/8/8/8/4R1K1 b - - 0 1", "a8a2 e1e8")?;
    /// assert_eq!(puzzle.position().san(puzzle.solution()[0]), "Re8#");
    /// # Ok::<(), chess_study::puzzles::InvalidPuzzle>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the position or a move cannot be read or played, or there are fewer than two moves.
    pub fn from_lichess(fen: &str, moves: &str) -> Result<Self, InvalidPuzzle> {
        let before: Position = fen.parse()?;
        let line = read_line(&before, moves.split_whitespace())?;
        let (&mistake, solution) = line.split_first().ok_or(InvalidPuzzle::NoSolution)?;
        Self::after_mistake(before, mistake, solution.to_vec())
    }

    /// The position in which the solver is to move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The opponent's move that led to the position, and the position before it, if they are known.
    pub fn mistake(&self) -> Option<(&Position, Move)> {
        self.mistake.as_ref().map(|(before, mistake)| (before, *mistake))
    }

    /// The pawn's move that has just been played, if the solver may take it en passant. A diagram
    /// does not show that, so it is worked out from the position.
    pub fn double_step(&self) -> Option<Move> {
        let skipped = self.position.en_passant()?;
        let opponent = !self.position.turn();
        let [from, to] = [1, 3].map(|rank| Square::at(skipped.file(), opponent.rank_ahead(rank)));
        let mut before = Setup { turn: opponent, en_passant: None, ..Setup::from(&self.position) };
        before.board.swap(from.index(), to.index());
        before.validate().ok()?.legal_moves_from(from).into_iter().find(|step| step.to() == to)
    }

    /// The solver's moves, with the opponent's replies between them.
    pub fn solution(&self) -> &[Move] {
        &self.solution
    }

    /// Whether the last move of the solution is checkmate.
    pub fn ends_in_mate(&self) -> bool {
        end_of(&self.position, &self.solution).is_checkmate()
    }
}

fn after(position: &Position, next: Move) -> Result<Position, InvalidPuzzle> {
    position.is_legal(next).then(|| position.after(next)).ok_or(InvalidPuzzle::IllegalMove)
}
