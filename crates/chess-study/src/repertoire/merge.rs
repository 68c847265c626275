//! Gathering what all the chapters say about each position.

use std::collections::{HashMap, HashSet};

use chess_core::pgn::Nag;
use chess_core::tree::{NodeId, Notes};
use chess_core::{Color, Move, MoveKind, Position};

use super::chapter::Chapter;

/// `?`, `??` and `?!`.
const ERROR_MARKS: [Nag; 3] = [Nag(2), Nag(4), Nag(6)];

/// Whether `notes` have `?`, `??` or `?!`, which make a move of the player's a warning.
pub fn is_marked_as_error(notes: &Notes) -> bool {
    notes.nags.iter().any(|nag| ERROR_MARKS.contains(nag))
}

/// A move of a repertoire, however many chapters have it.
#[derive(Clone, Debug)]
pub struct BookMove {
    /// The move.
    pub played: Move,
    /// The indexes of the chapters that have it, in order. There is at least one.
    pub chapters: Vec<usize>,
    /// The chapter and the node whose notes say most about it.
    pub(super) annotated_at: (usize, NodeId),
    /// It is the player's, and is marked as an error somewhere.
    pub(super) is_warning: bool,
    /// The first chapter that has it with no such mark.
    unmarked_in: Option<usize>,
}

impl BookMove {
    /// For a warning that is also played without its mark: a chapter that marks it, and one that
    /// does not. They may be the same.
    pub fn dispute(&self) -> Option<[usize; 2]> {
        let (marked_in, _) = self.annotated_at;
        let unmarked_in = self.unmarked_in.filter(|_| self.is_warning)?;
        Some([marked_in, unmarked_in])
    }

    pub(super) fn notes<'a>(&self, chapters: &'a [Chapter]) -> &'a Notes {
        let (chapter, node) = self.annotated_at;
        chapters[chapter].tree.notes(node)
    }

    /// Takes in another occurrence of the same move.
    fn absorb(&mut self, other: &Self, chapters: &[Chapter]) {
        if self.chapters.last() != other.chapters.last() {
            self.chapters.extend(&other.chapters);
        }
        if substance(other.notes(chapters)) > substance(self.notes(chapters)) {
            self.annotated_at = other.annotated_at;
        }
        self.is_warning |= other.is_warning;
        self.unmarked_in = self.unmarked_in.or(other.unmarked_in);
    }
}

/// Orders notes by how much they tell a learner.
fn substance(notes: &Notes) -> impl Ord {
    let has_words = notes.before.iter().chain(&notes.comments).any(|it| !it.prose().is_empty());
    let has_drawing = notes.arrows().next().is_some() || notes.highlights().next().is_some();
    (is_marked_as_error(notes), has_words, has_drawing)
}

/// The moves of the chapters, each line as far as its first warning. Positions are their keys.
#[derive(Default)]
pub(super) struct Merged {
    moves: HashMap<u64, Vec<BookMove>>,
    /// The positions that a chapter reaches after a warning, other than its own start.
    after_warnings: HashSet<u64>,
}

impl Merged {
    pub(super) fn of(side: Color, chapters: &[Chapter]) -> Self {
        let mut merged = Self::default();
        for index in 0..chapters.len() {
            merged.add_chapter(side, chapters, index);
        }
        merged
    }

    fn add_chapter(&mut self, side: Color, chapters: &[Chapter], index: usize) {
        let tree = &chapters[index].tree;
        let mut pending = vec![(NodeId::ROOT, false)];
        while let Some((node, mut follows_warning)) = pending.pop() {
            if let Some((before, played)) = tree.step_to(node) {
                // What follows a pass shows a threat or a plan, and arises in no game.
                if played.kind() == MoveKind::Pass {
                    continue;
                }
                let is_warning = before.turn() == side && is_marked_as_error(tree.notes(node));
                let occurrence = BookMove {
                    played,
                    chapters: vec![index],
                    annotated_at: (index, node),
                    is_warning,
                    unmarked_in: (!is_warning).then_some(index),
                };
                // What follows a warning shows what goes wrong, even if it transposes.
                if !follows_warning {
                    self.add_move(before, occurrence, chapters);
                }
                follows_warning |= is_warning;
            }
            let key = tree.position_at(node).key();
            if follows_warning && key != tree.start().key() {
                self.after_warnings.insert(key);
            }
            pending.extend(tree.children(node).iter().rev().map(|&child| (child, follows_warning)));
        }
    }

    fn add_move(&mut self, before: &Position, occurrence: BookMove, chapters: &[Chapter]) {
        // Most positions have one move.
        let moves = self.moves.entry(before.key()).or_insert_with(|| Vec::with_capacity(1));
        match moves.iter_mut().find(|known| known.played == occurrence.played) {
            Some(known) => known.absorb(&occurrence, chapters),
            None => moves.push(occurrence),
        }
    }

    /// Takes out the moves from `position`, in the order of the chapters.
    pub(super) fn take_moves(&mut self, position: &Position) -> Vec<BookMove> {
        self.moves.remove(&position.key()).unwrap_or_default()
    }

    pub(super) fn follows_warning(&self, position: &Position) -> bool {
        self.after_warnings.contains(&position.key())
    }
}
