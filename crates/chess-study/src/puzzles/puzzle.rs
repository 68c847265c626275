//! A position, and the moves that solve it.

use chess_core::{FenError, Move, Position, Refusal};

/// A position to solve. Its solution is legal, and starts and ends with a move of the solver's.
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
    /// The puzzle in which the side to move plays `solution`. A reply at its end is dropped.
    ///
    /// # Errors
    ///
    /// If the solution is empty or not legal.
    pub fn new(position: Position, mut solution: Vec<Move>) -> Result<Self, InvalidPuzzle> {
        solution.iter().try_fold(position.clone(), |reached, &next| after(&reached, next))?;
        if solution.len().is_multiple_of(2) {
            solution.pop().ok_or(InvalidPuzzle::NoSolution)?;
        }
        let id = String::new();
        let themes = Vec::new();
        Ok(Self { id, rating: None, themes, mistake: None, position, solution })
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
        let mut reached = before.clone();
        let mut line = Vec::new();
        for text in moves.split_whitespace() {
            let next = reached.read_move(text)?;
            reached = after(&reached, next)?;
            line.push(next);
        }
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

    /// The solver's moves, with the opponent's replies between them.
    pub fn solution(&self) -> &[Move] {
        &self.solution
    }

    /// Whether the last move of the solution is checkmate.
    pub fn ends_in_mate(&self) -> bool {
        let start = self.position.clone();
        self.solution.iter().fold(start, |reached, &next| reached.after(next)).is_checkmate()
    }
}

fn after(position: &Position, next: Move) -> Result<Position, InvalidPuzzle> {
    position.is_legal(next).then(|| position.after(next)).ok_or(InvalidPuzzle::IllegalMove)
}
