//! A line of some game, on its way into a repertoire.

use chess_core::tree::{GameTree, NodeId, Notes};
use chess_core::{Color, Move, MoveKind, Position, Refusal};

use super::book::Repertoire;
use super::merge::is_marked_as_error;
use crate::moves::numbered;

/// The comment commands that are about one game or its review, and not about the opening.
const GAME_COMMANDS: [&str; 6] = ["clk", "emt", "eval", "review", "error", "cause"];

/// Why a line cannot join a repertoire. A move is given with its number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LineError {
    /// It has no move of this side.
    #[error("the line has no move by {0}: play or step to where it should end")]
    NoOwnMove(Color),
    /// It has a pass.
    #[error("the line has a pass, and what follows one is not drilled")]
    Pass,
    /// The game marks this move of the player's, which is new to the repertoire, as an error.
    #[error("{0} is marked as an error: remove the mark, or step back")]
    Marked(String),
    /// The repertoire warns of this move.
    #[error("your repertoire marks {0} as an error, so what follows it is not drilled")]
    Warning(String),
    /// The repertoire has every move.
    #[error("your repertoire as {0} has this line already")]
    Known(Color),
}

/// The moves from a game's start to one of its nodes, of which a repertoire lacks some.
#[derive(Debug)]
pub struct NewLine<'a> {
    side: Color,
    game: &'a GameTree,
    steps: Vec<Step>,
}

#[derive(Debug)]
struct Step {
    node: NodeId,
    played: Move,
    is_new: bool,
}

impl<'a> NewLine<'a> {
    /// The line of `game` that ends at `end`, held against `book`.
    ///
    /// # Errors
    ///
    /// If it would add nothing, or would not be drilled to its end.
    pub fn of(game: &'a GameTree, end: NodeId, book: &Repertoire) -> Result<Self, LineError> {
        let side = book.side();
        let mut steps = Vec::new();
        let mut has_own_move = false;
        for node in game.path_to(end) {
            let Some((before, played)) = game.step_to(node) else { continue };
            let name = || numbered(before, played);
            let entry = book.get(before);
            let is_new = entry.is_none_or(|entry| entry.find(played).is_none());
            let is_own = before.turn() == side;
            if played.kind() == MoveKind::Pass {
                return Err(LineError::Pass);
            }
            if entry.is_some_and(|entry| entry.warning(played).is_some()) {
                return Err(LineError::Warning(name()));
            }
            if is_own && is_new && is_marked_as_error(game.notes(node)) {
                return Err(LineError::Marked(name()));
            }
            has_own_move |= is_own;
            steps.push(Step { node, played, is_new });
        }
        if !has_own_move {
            return Err(LineError::NoOwnMove(side));
        }
        if !steps.iter().any(|step| step.is_new) {
            return Err(LineError::Known(side));
        }
        Ok(Self { side, game, steps })
    }

    /// The player's colour.
    pub fn side(&self) -> Color {
        self.side
    }

    /// The position before its first move.
    pub fn start(&self) -> &Position {
        self.game.start()
    }

    /// The nodes of the game whose moves the repertoire lacks, in order. There is at least one.
    pub fn new_nodes(&self) -> impl Iterator<Item = NodeId> {
        self.steps.iter().filter(|step| step.is_new).map(|step| step.node)
    }

    /// After how many of its moves it is in `book` for the last time.
    pub fn reach_in(&self, book: &Repertoire) -> usize {
        let is_in_book = |step: &Step| book.get(self.game.position_at(step.node)).is_some();
        self.steps.iter().rposition(is_in_book).map_or(0, |index| index + 1)
    }

    /// Adds it to `chapter`, which has the same start. The new moves bring their marks, comments
    /// and arrows.
    ///
    /// # Errors
    ///
    /// If the chapter is full.
    pub fn add_to(&self, chapter: &mut GameTree) -> Result<(), Refusal> {
        let mut node = NodeId::ROOT;
        for step in &self.steps {
            node = chapter.add_move(node, step.played)?;
            if step.is_new && *chapter.notes(node) == Notes::default() {
                let notes = chapter.notes_mut(node);
                notes.clone_from(self.game.notes(step.node));
                for command in GAME_COMMANDS {
                    notes.remove_command(command);
                }
            }
        }
        Ok(())
    }
}
