//! A game under edit: its moves and variations.

use std::collections::HashMap;

use chess_core::tree::{GameTree, NodeId, Notes, Step, StepError};
use chess_core::{GameResult, Move, Refusal};

use super::history::{EditKind, History, Part, Replaced, Revision};
use super::paste::PastedMoves;
use crate::review::Review;

/// A game whose every change can be undone. An edit that fails changes nothing.
#[derive(Clone, Debug)]
pub struct Editor {
    tree: GameTree,
    history: History,
    /// What the edit in progress has replaced so far.
    replaced: Vec<Part>,
    /// The last move of a game that came with a result. Moves tried after it were never played.
    recorded_end: Option<NodeId>,
    /// The game is being played elsewhere, so its last move is such an end even with no result.
    is_in_play: bool,
}

/// How a move or a line came to be in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// It was there already.
    Known,
    /// It makes its line longer.
    Continuation,
    /// It is a new variation.
    Variation,
}

/// Why an edit cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    /// A move cannot be added.
    #[error(transparent)]
    Move(#[from] Refusal),
    /// The edit concerns a move, and the cursor is before the first.
    #[error("this is the start of the game: step to a move first")]
    AtStart,
    /// The main line cannot be promoted.
    #[error("this is the main line already")]
    OnMainLine,
    /// There is no comment to remove.
    #[error("there is no note here")]
    NoNote,
    /// There is no such mark to remove.
    #[error("this move has no such mark")]
    NoMark,
    /// There is no arrow or square to erase.
    #[error("nothing is drawn here")]
    NoDrawing,
    /// There is no tag of this name to remove.
    #[error("this game has no {0} tag")]
    NoTag(String),
    /// This cannot name a tag.
    #[error("`{0}` is no tag name: use letters, digits and _, as in WhiteElo")]
    TagName(String),
    /// This tag says how the moves are to be read.
    #[error("the {0} tag follows from the start position; `setup` makes another")]
    FixedTag(String),
    /// This is no value for the Result tag.
    #[error("`{0}` is no result: use 1-0, 0-1, 1/2-1/2 or *")]
    NoResult(String),
    /// No edit has been made.
    #[error("there is no edit to undo")]
    NothingToUndo,
    /// No edit has been undone.
    #[error("there is no edit to redo")]
    NothingToRedo,
}

impl Editor {
    /// An editor with no history. The cursor stays where `tree` has it.
    pub fn new(tree: GameTree) -> Self {
        let is_finished = tree.tags.result() != GameResult::Unfinished;
        let recorded_end = tree.line_after(NodeId::ROOT).last().filter(|_| is_finished);
        let history = History::default();
        Self { tree, history, replaced: Vec::new(), recorded_end, is_in_play: false }
    }

    /// An editor for a game that is being played: moves tried after its last one form a variation.
    pub fn of_game_in_play(tree: GameTree) -> Self {
        let recorded_end = tree.line_after(NodeId::ROOT).last();
        Self { recorded_end, is_in_play: true, ..Self::new(tree) }
    }

    /// The game as it stands.
    pub fn tree(&self) -> &GameTree {
        &self.tree
    }

    /// Which state the game is in. That of a new editor is the default.
    pub fn revision(&self) -> Revision {
        self.history.revision()
    }

    /// Moves the cursor, which is no edit.
    ///
    /// # Errors
    ///
    /// If the step leads nowhere.
    pub fn go(&mut self, step: Step) -> Result<(), StepError> {
        self.tree.go(step)
    }

    /// Follows `line` from the cursor, adding the moves that are new, and stops on its first move.
    ///
    /// Past the last move of a finished game they form a variation, so its score stays true.
    ///
    /// # Errors
    ///
    /// If a move is illegal, or the tree is full.
    pub fn play(&mut self, line: &[Move]) -> Result<Arrival, EditError> {
        let mut arrival = Arrival::Known;
        self.edit(EditKind::Moves, |editor| {
            let mut node = editor.tree.cursor();
            for (index, &played) in line.iter().enumerate() {
                node = editor.follow(node, played, &mut arrival)?;
                if index == 0 {
                    editor.tree.go_to(node);
                }
            }
            Ok(())
        })?;
        Ok(arrival)
    }

    /// Adds pasted moves, with their variations and notes, and goes to the last of their main line.
    ///
    /// # Errors
    ///
    /// If the tree is full.
    pub fn merge(&mut self, PastedMoves { at, moves }: &PastedMoves) -> Result<Arrival, EditError> {
        let mut arrival = Arrival::Known;
        self.edit(EditKind::Moves, |editor| {
            let mut copies = HashMap::from([(NodeId::ROOT, *at)]);
            for node in moves.nodes() {
                if let Some((parent, played)) = moves.parent(node).zip(moves.move_to(node)) {
                    let copy = editor.follow(copies[&parent], played, &mut arrival)?;
                    let is_repeated = moves.child(parent, played) != Some(node);
                    let copy = if is_repeated { editor.repetition_of(copy)? } else { copy };
                    copies.insert(node, copy);
                }
                editor.merge_notes(copies[&node], moves.notes(node));
            }
            editor.tree.go_to(copies[&moves.end_of_line(NodeId::ROOT)]);
            let result = moves.tags.result();
            let cursor = editor.tree.cursor();
            if result != GameResult::Unfinished && cursor == editor.tree.end_of_line(NodeId::ROOT) {
                editor.tags_mut().set("Result", result.to_string());
            }
            Ok(())
        })?;
        Ok(arrival)
    }

    /// Puts the innermost variation at the cursor in the place of the line that it branches from.
    ///
    /// # Errors
    ///
    /// If the cursor is on the main line.
    pub fn promote(&mut self) -> Result<(), EditError> {
        self.promote_variations(1)
    }

    /// Makes the main line pass through the cursor.
    ///
    /// # Errors
    ///
    /// If it does already.
    pub fn make_main_line(&mut self) -> Result<(), EditError> {
        self.promote_variations(usize::MAX)
    }

    /// Removes the move at the cursor and all that follows it, and says how many moves that is.
    ///
    /// # Errors
    ///
    /// If the cursor is before the first move.
    pub fn delete(&mut self) -> Result<usize, EditError> {
        let node = self.move_at_cursor()?;
        let count_before = self.tree.nodes().count();
        self.edit(EditKind::Deletion, |editor| {
            editor.remember_siblings(node);
            editor.tree.delete(node);
            Ok(())
        })?;
        Ok(count_before - self.tree.nodes().count())
    }

    /// [Writes `review`](Review::annotate) into the game, as one edit.
    pub fn add_review(&mut self, review: &Review) {
        self.write_review(|tree| review.annotate(tree));
    }

    /// As [`add_review`](Self::add_review), and [stores](Review::store) the review in the game.
    pub fn store_review(&mut self, review: &Review) {
        self.write_review(|tree| review.store(tree));
    }

    fn write_review(&mut self, write: impl FnOnce(&mut GameTree)) {
        // A review changes only the tags, and the notes and variations of the main line.
        let mut parts = vec![Part::Tags(self.tree.tags.clone())];
        for node in self.tree.ancestors(self.tree.end_of_line(NodeId::ROOT)) {
            parts.push(Part::Notes(node, self.tree.notes(node).clone()));
            parts.push(Part::Children(node, self.tree.children(node).to_vec()));
        }
        write(&mut self.tree);
        parts.retain(|part| part.differs_from(&self.tree));
        if !parts.is_empty() {
            let cursor = self.tree.cursor();
            self.history.push(EditKind::Review, Replaced { parts, cursor }, cursor);
        }
    }

    /// Reverses the latest edit, and goes to where it was made.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn undo(&mut self) -> Result<EditKind, EditError> {
        self.history.undo(&mut self.tree).ok_or(EditError::NothingToUndo)
    }

    /// Makes again the edit that was undone last.
    ///
    /// # Errors
    ///
    /// If there is none, or another has been made since.
    pub fn redo(&mut self) -> Result<EditKind, EditError> {
        self.history.redo(&mut self.tree).ok_or(EditError::NothingToRedo)
    }

    /// Makes all that `change` does one edit, or none if it fails or leaves all as it was.
    pub(super) fn edit(
        &mut self,
        kind: EditKind,
        change: impl FnOnce(&mut Self) -> Result<(), EditError>,
    ) -> Result<(), EditError> {
        let cursor = self.tree.cursor();
        let result_before = self.result_on_the_board();
        let outcome = change(self);
        let result = self.result_on_the_board();
        if result != result_before {
            self.tags_mut().set("Result", result.to_string());
        }
        let mut replaced = Replaced { parts: std::mem::take(&mut self.replaced), cursor };
        if outcome.is_err() {
            replaced.swap(&mut self.tree);
        } else if replaced.parts.iter().any(|part| part.differs_from(&self.tree)) {
            self.history.push(kind, replaced, self.tree.cursor());
        }
        outcome
    }

    pub(super) fn move_at_cursor(&self) -> Result<NodeId, EditError> {
        match self.tree.cursor() {
            NodeId::ROOT => Err(EditError::AtStart),
            node => Ok(node),
        }
    }

    pub(super) fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        self.replaced.push(Part::Notes(node, self.tree.notes(node).clone()));
        self.tree.notes_mut(node)
    }

    pub(super) fn tags_mut(&mut self) -> &mut chess_core::pgn::Tags {
        self.replaced.push(Part::Tags(self.tree.tags.clone()));
        &mut self.tree.tags
    }

    fn remember_children(&mut self, parent: NodeId) {
        self.replaced.push(Part::Children(parent, self.tree.children(parent).to_vec()));
    }

    fn remember_siblings(&mut self, node: NodeId) {
        if let Some(parent) = self.tree.parent(node) {
            self.remember_children(parent);
        }
    }

    /// The node that `played` leads to from `parent`. The first new move sets `arrival`.
    fn follow(
        &mut self,
        parent: NodeId,
        played: Move,
        arrival: &mut Arrival,
    ) -> Result<NodeId, Refusal> {
        let from = if self.ends_the_game(parent) { self.repetition_of(parent)? } else { parent };
        if let Some(known) = self.tree.child(from, played) {
            return Ok(known);
        }
        if *arrival == Arrival::Known {
            let is_alone = from == parent && self.tree.children(from).is_empty();
            *arrival = if is_alone { Arrival::Continuation } else { Arrival::Variation };
        }
        self.remember_children(from);
        self.tree.add_move(from, played)
    }

    fn ends_the_game(&self, node: NodeId) -> bool {
        self.recorded_end == Some(node)
            && (self.is_in_play || self.tree.tags.result() != GameResult::Unfinished)
            && self.tree.end_of_line(NodeId::ROOT) == node
    }

    /// The variation that starts with the same move as `node`, which is added if there is none.
    fn repetition_of(&mut self, node: NodeId) -> Result<NodeId, Refusal> {
        let repeats = |&&other: &&NodeId| {
            other != node && self.tree.move_to(other) == self.tree.move_to(node)
        };
        if let Some(&known) = self.tree.siblings(node).iter().find(repeats) {
            return Ok(known);
        }
        self.remember_siblings(node);
        self.tree.repeat_move(node)
    }

    fn merge_notes(&mut self, node: NodeId, added: &Notes) {
        fn add_missing<T: Clone + PartialEq>(present: &mut Vec<T>, added: &[T]) {
            let missing = added.iter().filter(|item| !present.contains(item));
            present.extend(missing.cloned().collect::<Vec<T>>());
        }
        if *added != Notes::default() {
            let notes = self.notes_mut(node);
            add_missing(&mut notes.before, &added.before);
            add_missing(&mut notes.nags, &added.nags);
            add_missing(&mut notes.comments, &added.comments);
        }
    }

    /// Promotes the variations that the cursor is in, at most `count` of them, innermost first.
    fn promote_variations(&mut self, count: usize) -> Result<(), EditError> {
        let path = self.tree.ancestors(self.tree.cursor());
        let starts: Vec<NodeId> =
            path.filter(|&node| self.tree.starts_variation(node)).take(count).collect();
        if starts.is_empty() {
            return Err(EditError::OnMainLine);
        }
        self.edit(EditKind::Promotion, |editor| {
            for &start in &starts {
                editor.remember_siblings(start);
                editor.tree.promote(start);
            }
            Ok(())
        })
    }

    /// What a mate or stalemate at the end of the main line makes the result.
    fn result_on_the_board(&self) -> GameResult {
        let last = self.tree.position_at(self.tree.end_of_line(NodeId::ROOT));
        if last.is_checkmate() {
            GameResult::Win(!last.turn())
        } else if last.is_stalemate() {
            GameResult::Draw
        } else {
            GameResult::Unfinished
        }
    }
}
