//! A puzzle with what is known of where it came from.

use chess_core::Move;
use chess_core::tree::{Comment, GameTree, NodeId};

use super::{Puzzle, explanation};
use crate::motifs::Motif;
use crate::review::{Judgement, Kind, Phase};
use crate::stable_hash::position_key;

/// A [`Puzzle`] as it is set, stored and exported.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exercise {
    /// The position and its solution.
    pub puzzle: Puzzle,
    /// Other moves that solve it outright.
    pub alternatives: Vec<Alternative>,
    /// The game that it is from; empty if that is not known.
    pub game: String,
    /// What its source says about the solution.
    pub remark: Option<String>,
    /// The move that the solver played here in a game of their own.
    pub played: Option<Move>,
    /// What the review made of that move. Mistakes that 0.2.0 kept have none.
    pub origin: Option<Origin>,
}

/// What kind of error a player's own mistake was, and when it was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// What went wrong.
    pub kind: Kind,
    /// The part of the game that it was made in.
    pub phase: Phase,
    /// The [family](crate::openings::Opening::family) of the game's opening.
    pub opening: Option<String>,
    /// The points of winning chances that it gave away.
    pub cost: u8,
    /// When the game was played, in seconds since 1970.
    pub played_at: Option<i64>,
}

impl Origin {
    /// The origin of `error`, in a game whose date is not known yet.
    pub fn of(error: &Judgement) -> Self {
        Self {
            kind: error.kind(),
            phase: Phase::of(error.position()),
            opening: error.review().opening().map(|opening| opening.family().to_owned()),
            cost: error.fall().round() as u8,
            played_at: None,
        }
    }
}

/// A move that is as good as one of the solution's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alternative {
    /// The index in the solution of the move that it stands for.
    pub ply: usize,
    /// The move.
    pub played: Move,
}

/// A position in which a player went wrong.
#[derive(Clone, Debug)]
pub struct OwnMistake {
    /// The position, and what they should have played.
    pub puzzle: Puzzle,
    /// The other moves that would have done.
    pub alternatives: Vec<Alternative>,
    /// What they played.
    pub played: Move,
    /// The game, such as `Ada - Ben, 2027.01.01`.
    pub game: String,
    /// A sentence on what was wrong with it.
    pub reason: Option<String>,
    /// What kind of error it was.
    pub origin: Option<Origin>,
}

impl OwnMistake {
    /// The mistake of one who `played` another move than the one answer of `puzzle`.
    pub fn new(puzzle: Puzzle, played: Move) -> Self {
        let alternatives = Vec::new();
        Self { puzzle, alternatives, played, game: String::new(), reason: None, origin: None }
    }
}

impl From<Puzzle> for Exercise {
    fn from(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            alternatives: Vec::new(),
            game: String::new(),
            remark: None,
            played: None,
            origin: None,
        }
    }
}

/// The best move may only save the game, and a motif from far down the engine's line would then be
/// a false hint. So only the themes that the solution bears out are kept.
impl From<OwnMistake> for Exercise {
    fn from(mistake: OwnMistake) -> Self {
        let OwnMistake { puzzle, alternatives, played, game, reason, origin } = mistake;
        let mut exercise =
            Self { puzzle, alternatives, game, remark: reason, played: Some(played), origin };
        if !exercise.puzzle.themes.is_empty() {
            let tactic = explanation::tactic(&exercise.puzzle, exercise.puzzle.solution());
            let shown = tactic.map(|(tactic, _)| tactic.motifs()).unwrap_or_default();
            exercise.puzzle.themes.retain(|theme| shown.iter().any(|motif| motif.theme() == theme));
        }
        exercise
    }
}

impl Exercise {
    /// Whether it is one of the solver's own mistakes.
    pub fn is_own(&self) -> bool {
        self.played.is_some()
    }

    /// Tells its position from any other. It is stored, so it never changes.
    pub fn key(&self) -> u64 {
        position_key(self.puzzle.position())
    }

    /// The themes that are motifs. A plain mate comes last, since it says least.
    pub fn motifs(&self) -> Vec<Motif> {
        let mut motifs: Vec<Motif> =
            self.puzzle.themes.iter().filter_map(|theme| theme.parse().ok()).collect();
        motifs.sort_by_key(|&motif| motif == Motif::Mate);
        motifs
    }

    /// The exercise as a game: the solver is to move, and the solution is the main line.
    ///
    /// ```
    /// use chess_study::puzzles::{Exercise, Puzzle};
    ///
    /// let puzzle = Puzzle::from_lichess("r5k1/5ppp/8/8/8/8/8/4R1K1 b - - 0 1", "a8a2 e1e8")?;
    /// let pgn = Exercise::from(puzzle).to_game().to_string();
    /// assert!(pgn.contains("[FEN \"6k1/5ppp/8/8/8/8/r7/4R1K1 w - - 1 2\"]"));
    /// assert!(pgn.ends_with("2. Re8# *\n\n"));
    /// # Ok::<(), chess_study::puzzles::InvalidPuzzle>(())
    /// ```
    pub fn to_game(&self) -> GameTree {
        let puzzle = &self.puzzle;
        let mut tree = GameTree::new(puzzle.position().clone());
        let rating = puzzle.rating.map(|rating| rating.to_string());
        for (name, value) in [
            ("Event", "Puzzle".to_owned()),
            ("FEN", puzzle.position().to_string()),
            (tag::ID, puzzle.id.clone()),
            (tag::RATING, rating.unwrap_or_default()),
            (tag::THEMES, puzzle.themes.join(" ")),
            (tag::GAME, self.game.clone()),
        ] {
            if !value.is_empty() {
                tree.tags.set(name, value);
            }
        }
        add_line(&mut tree, NodeId::ROOT, puzzle.solution());
        self.annotate(&mut tree, NodeId::ROOT);
        tree
    }

    /// Adds the remark and the other moves to a tree that has the solution after `start`.
    pub(super) fn annotate(&self, tree: &mut GameTree, start: NodeId) {
        if let Some((&first, remark)) = tree.children(start).first().zip(self.remark.as_ref()) {
            tree.notes_mut(first).comments.push(Comment::from_note(remark));
        }
        for &Alternative { ply, played } in &self.alternatives {
            let mut earlier = self.puzzle.solution().iter().take(ply);
            if let Some(node) = earlier.try_fold(start, |node, &next| tree.child(node, next)) {
                add_aside(tree, node, played, ALSO_RIGHT);
            }
        }
        if let Some(played) = self.played {
            add_aside(tree, start, played, "played in the game");
        }
    }
}

/// The tags that an exported exercise has beside its FEN.
pub(super) mod tag {
    pub(in super::super) const ID: &str = "PuzzleId";
    pub(in super::super) const RATING: &str = "PuzzleRating";
    pub(in super::super) const THEMES: &str = "PuzzleThemes";
    pub(in super::super) const GAME: &str = "PuzzleGame";
}

/// The comment on a variation that is an alternative.
pub(super) const ALSO_RIGHT: &str = "also right";

/// Adds `line` after `node`, as far as it is legal.
pub(super) fn add_line(tree: &mut GameTree, node: NodeId, line: &[Move]) {
    line.iter().try_fold(node, |node, &next| tree.add_move(node, next)).ok();
}

/// Adds `played` after `node` with a comment, unless the tree has that move.
pub(super) fn add_aside(tree: &mut GameTree, node: NodeId, played: Move, comment: &str) {
    if tree.child(node, played).is_none()
        && let Ok(aside) = tree.add_move(node, played)
    {
        tree.notes_mut(aside).comments.push(Comment::from_note(comment));
    }
}
