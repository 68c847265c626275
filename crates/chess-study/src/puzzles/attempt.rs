//! Solving one puzzle.

use std::sync::OnceLock;

use chess_core::tree::{GameTree, NodeId};
use chess_core::{Move, Position, Square};

use super::exercise::{add_aside, add_line};
use super::explanation::forces_mate;
use super::mate::forced_mate;
use super::{Alternative, Exercise, Explanation};
use crate::motifs::Motif;
use crate::moves::end_of;

/// How a puzzle went. The first wrong move settles it, even if the solver then goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Every move was found, unaided.
    Solved,
    /// Every move was found, after a hint.
    Helped,
    /// A move was wrong, or the solver gave up.
    Missed,
}

/// What came of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It was right, and this reply has been played.
    Right(Move),
    /// It was right, and the last. A reply that is stalemate has been played.
    Complete,
    /// It was not played.
    Wrong,
}

/// One step of help, from the least to the most.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// What to look for.
    Idea(Idea),
    /// The piece to move.
    Piece(Square),
    /// The move.
    Move(Move),
}

/// As much as can be said of a solution without naming a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idea {
    /// Mate in this many more moves, perhaps with a motif.
    Mate(usize, Option<Motif>),
    /// This motif.
    Motif(Motif),
    /// There is no motif, and the move is a check.
    Check,
    /// There is no motif, and the move is a capture.
    Capture,
    /// There is no motif, and the move is neither.
    QuietMove,
}

/// A puzzle being solved. Its tree holds only the moves played so far, until it is over.
///
/// ```
/// use chess_study::puzzles::{Attempt, Outcome, Puzzle, Verdict};
///
/// let puzzle = Puzzle::from_lichess("r5k1/5ppp/8/8/8/8/8/4R1K1 b - - 0 1", "a8a2 e1e8")?;
/// let mut attempt = Attempt::new(puzzle.into());
/// let mate = attempt.tree().position().read_move("Re8")?;
/// assert_eq!(attempt.play(mate), Verdict::Complete);
/// assert_eq!(attempt.outcome(), Some(Outcome::Solved));
/// # Ok::<(), chess_study::puzzles::InvalidPuzzle>(())
/// ```
#[derive(Clone, Debug)]
pub struct Attempt {
    exercise: Exercise,
    /// Its cursor is where the solver stands.
    tree: GameTree,
    /// The puzzle's position, after any mistake that led to it.
    start: NodeId,
    /// The solution, as the solver's own moves have changed it.
    line: Vec<Move>,
    /// How much of the line has been played.
    plies: usize,
    hint: Option<Hint>,
    has_had_hint: bool,
    wrong_moves: Vec<(NodeId, Move)>,
    outcome: Option<Outcome>,
    is_over: bool,
    explanation: OnceLock<Option<Explanation>>,
}

impl Attempt {
    /// Sets `exercise`, with the opponent's last move on the board if it is known.
    pub fn new(exercise: Exercise) -> Self {
        let puzzle = &exercise.puzzle;
        let first = puzzle.mistake().map_or(puzzle.position(), |(before, _)| before);
        let mut tree = GameTree::new(first.clone());
        if let Some((_, mistake)) = puzzle.mistake() {
            tree.play(mistake).ok();
        }
        Self {
            start: tree.cursor(),
            tree,
            line: puzzle.solution().to_vec(),
            plies: 0,
            hint: None,
            has_had_hint: false,
            wrong_moves: Vec::new(),
            outcome: None,
            is_over: false,
            explanation: OnceLock::new(),
            exercise,
        }
    }

    /// What is being solved.
    pub fn exercise(&self) -> &Exercise {
        &self.exercise
    }

    /// The moves so far, with the cursor where the solver stands or gave up.
    pub fn tree(&self) -> &GameTree {
        &self.tree
    }

    /// The solution, once the attempt is over.
    pub fn solution(&self) -> Option<&[Move]> {
        self.is_over.then_some(&self.line)
    }

    /// Why the solution works, once the attempt is over, if it mates, stalemates or wins material.
    /// The first call takes a short search.
    pub fn explanation(&self) -> Option<&Explanation> {
        let solution = self.solution()?;
        self.explanation.get_or_init(|| Explanation::of(&self.exercise.puzzle, solution)).as_ref()
    }

    /// How it went, as soon as that is settled.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Whether the solution has been played or shown.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// The last hint on the move that is due.
    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref()
    }

    /// The last wrong move that was tried where the solver stands.
    pub fn wrong_move(&self) -> Option<Move> {
        let &(node, played) = self.wrong_moves.last()?;
        (node == self.tree.cursor()).then_some(played)
    }

    /// The move that is due, or that was when the solver gave up.
    fn due(&self) -> Option<Move> {
        self.line.get(self.plies).copied()
    }

    /// Tries a legal move. Any mate is right, and so is any move that forces one as soon as the
    /// solution does. Once the attempt is over, every move is wrong and none counts.
    pub fn play(&mut self, played: Move) -> Verdict {
        if self.is_over {
            return Verdict::Wrong;
        }
        let Some(sequel) = self.sequel(played) else {
            self.wrong_moves.push((self.tree.cursor(), played));
            self.outcome = Some(Outcome::Missed);
            return Verdict::Wrong;
        };
        let reply = sequel.first().copied();
        self.line.truncate(self.plies);
        self.line.push(played);
        self.line.extend(sequel);
        for next in [played].into_iter().chain(reply) {
            self.tree.play(next).ok();
            self.plies += 1;
        }
        self.hint = None;
        if let Some(reply) = reply.filter(|_| self.due().is_some()) {
            return Verdict::Right(reply);
        }
        self.is_over = true;
        let outcome = if self.has_had_hint { Outcome::Helped } else { Outcome::Solved };
        self.outcome.get_or_insert(outcome);
        Verdict::Complete
    }

    /// The rest of a solution that goes on with `played`, if there is one.
    fn sequel(&self, played: Move) -> Option<Vec<Move>> {
        let position = self.tree.position();
        if !position.is_legal(played) {
            return None;
        }
        let after = position.after(played);
        if after.is_checkmate() {
            Some(Vec::new())
        } else if self.due() == Some(played) {
            Some(self.line[self.plies + 1..].to_vec())
        } else if self.is_alternative(played) {
            Some(Vec::new())
        } else {
            forced_mate(&after, self.moves_to_mate()? - 1)
        }
    }

    fn is_alternative(&self, played: Move) -> bool {
        self.exercise.puzzle.solution().starts_with(&self.line[..self.plies])
            && self.exercise.alternatives.contains(&Alternative { ply: self.plies, played })
    }

    /// The solver's moves that are left, if the last of them mates.
    fn moves_to_mate(&self) -> Option<usize> {
        let rest = &self.line[self.plies..];
        end_of(self.tree.position(), rest).is_checkmate().then(|| rest.len().div_ceil(2))
    }

    /// Gives the next hint: the idea, once a puzzle, and then the piece and the move that are due.
    pub fn next_hint(&mut self) -> Option<&Hint> {
        if self.is_over {
            return None;
        }
        let due = self.due()?;
        self.hint = Some(match self.hint {
            None if !self.has_had_hint => Hint::Idea(self.idea(self.tree.position(), due)),
            None | Some(Hint::Idea(_)) => Hint::Piece(due.from()),
            Some(_) => Hint::Move(due),
        });
        self.has_had_hint = true;
        self.hint()
    }

    fn idea(&self, position: &Position, due: Move) -> Idea {
        let motif = self.exercise.motifs().first().copied();
        let is_forced = forces_mate(position, &self.line[self.plies..]);
        if is_forced && let Some(moves) = self.moves_to_mate() {
            Idea::Mate(moves, motif.filter(|&motif| motif != Motif::Mate))
        } else if let Some(motif) = motif {
            Idea::Motif(motif)
        } else if position.after(due).is_check() {
            Idea::Check
        } else if position.captured_by(due).is_some() {
            Idea::Capture
        } else {
            Idea::QuietMove
        }
    }

    /// Ends the attempt, and puts the rest of the solution in the tree.
    pub fn give_up(&mut self) {
        if !self.is_over {
            self.is_over = true;
            self.outcome = Some(Outcome::Missed);
            self.hint = self.due().map(Hint::Move);
            let cursor = self.tree.cursor();
            add_line(&mut self.tree, cursor, &self.line[self.plies..]);
        }
    }

    /// The tree with every move that was tried, and its cursor at the puzzle, to analyse.
    pub fn to_game(&self) -> GameTree {
        let mut tree = self.tree.clone();
        tree.tags.set("Event", format!("Puzzle {}", self.exercise.puzzle.id).trim_end());
        add_line(&mut tree, self.start, self.exercise.puzzle.solution());
        self.exercise.annotate(&mut tree, self.start);
        for &(node, played) in &self.wrong_moves {
            add_aside(&mut tree, node, played, "tried");
        }
        tree.go_to(self.start);
        tree
    }
}
