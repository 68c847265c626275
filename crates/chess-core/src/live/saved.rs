//! A live game as a PGN record, and back.
//!
//! PGN has no word for "play stands here": its main line runs to the end, and a variation needs a
//! move to replace. So moves that were taken back follow a repeat of the last move played,
//! `1. e4 (1. e4 e5 { note })`, and when no move is left to repeat, a tag says so.

use std::time::Instant;

use super::game::LiveGame;
use super::termination;
use crate::pgn::Tags;
use crate::tree::{GameTree, NodeId, Notes};

/// Present when every move of the main line has been taken back.
const TAKEN_BACK: &str = "TakenBack";

/// Whether a saved game's moves were all taken back, so that play stands before the first.
pub fn is_taken_back(tags: &Tags) -> bool {
    tags.get(TAKEN_BACK).is_some()
}

impl LiveGame {
    /// The game that `tree` records, paused unless it is over.
    pub fn from_record(mut tree: GameTree, now: Instant) -> Self {
        let last = tree.end_of_line(NodeId::ROOT);
        let node =
            if is_taken_back(&tree.tags) { NodeId::ROOT } else { join_repeat(&mut tree, last) };
        tree.go_to(node);
        tree.tags.remove(TAKEN_BACK);
        Self::resume(tree, now)
    }

    /// The game as it stands at `now` or, if it has a result, as it ended; `None` while it has
    /// neither moves nor notes.
    pub fn to_record(&self, now: Instant) -> Option<GameTree> {
        let tree = self.tree();
        if tree.children(NodeId::ROOT).is_empty() && *tree.notes(NodeId::ROOT) == Notes::default() {
            return None;
        }
        let mut record = tree.clone();
        if !self.has_result() {
            termination::clear(&mut record.tags);
            if let Some(clock) = self.clock() {
                clock.write_tags(self.position().turn(), now, &mut record.tags);
            }
        }
        match self.last_played() {
            last if tree.children(last).is_empty() => {}
            NodeId::ROOT => record.tags.set(TAKEN_BACK, "all"),
            last => split_repeat(&mut record, last),
        }
        record.update_derived_tags();
        Some(record)
    }
}

/// Ends the main line at a repeat of `last`, which leaves `last` and its sequel as a variation.
fn split_repeat(record: &mut GameTree, last: NodeId) {
    if let Some(parent) = record.parent(last)
        && let Some(played) = record.move_to(last)
    {
        let repeat = record.append(parent, played);
        *record.notes_mut(repeat) = std::mem::take(record.notes_mut(last));
        record.promote(repeat);
        if record.cursor() == last {
            record.go_to(repeat);
        }
    }
}

/// Undoes [`split_repeat`], and returns the node that then stands for the move `last`.
fn join_repeat(record: &mut GameTree, last: NodeId) -> NodeId {
    let Some(&original) = record.siblings(last).get(1) else { return last };
    let is_repeat = record.move_to(original) == record.move_to(last);
    if !is_repeat || *record.notes(original) != Notes::default() {
        return last;
    }
    *record.notes_mut(original) = std::mem::take(record.notes_mut(last));
    record.delete(last);
    original
}
