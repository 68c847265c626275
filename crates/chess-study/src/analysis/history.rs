//! Undo and redo.
//!
//! An edit remembers only the parts of the tree that it replaced. Swapping those back undoes it,
//! and swapping again redoes it, so history costs the same in a huge tree as in a small one.

use std::mem;

use chess_core::pgn::Tags;
use chess_core::tree::{GameTree, NodeId, Notes};

/// What an edit did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditKind {
    /// Moves were added.
    Moves,
    /// A variation was promoted.
    Promotion,
    /// Moves were deleted.
    Deletion,
    /// A comment was added, changed or removed.
    Note,
    /// A mark was set or removed.
    Mark,
    /// Arrows or squares were drawn or erased.
    Drawing,
    /// A tag was set or removed.
    Tag,
    /// A review was written into the game.
    Review,
}

/// One state of an edited game. Undoing an edit brings back the revision before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision(u64);

/// A part of a tree, as it was or will be again.
#[derive(Clone, Debug)]
pub(super) enum Part {
    Children(NodeId, Vec<NodeId>),
    Notes(NodeId, Notes),
    Tags(Tags),
}

impl Part {
    fn swap(&mut self, tree: &mut GameTree) {
        match self {
            Self::Children(parent, children) => {
                let present = tree.children(*parent).to_vec();
                tree.set_children(*parent, &mem::replace(children, present));
            }
            Self::Notes(node, notes) => mem::swap(tree.notes_mut(*node), notes),
            Self::Tags(tags) => mem::swap(&mut tree.tags, tags),
        }
    }

    /// Whether `tree` has something else in this part's place.
    pub(super) fn differs_from(&self, tree: &GameTree) -> bool {
        match self {
            Self::Children(parent, children) => tree.children(*parent) != children,
            Self::Notes(node, notes) => tree.notes(*node) != notes,
            Self::Tags(tags) => tree.tags != *tags,
        }
    }
}

/// The parts that one edit replaced, and where the cursor belongs with them.
#[derive(Clone, Debug)]
pub(super) struct Replaced {
    pub(super) parts: Vec<Part>,
    pub(super) cursor: NodeId,
}

impl Replaced {
    /// Puts the parts back, last first, and keeps those that they displace.
    pub(super) fn swap(&mut self, tree: &mut GameTree) {
        // At the root the cursor is in no line that could be taken out.
        tree.go_to(NodeId::ROOT);
        self.parts.reverse();
        for part in &mut self.parts {
            part.swap(tree);
        }
        tree.go_to(self.cursor);
    }
}

#[derive(Clone, Debug)]
struct Edit {
    kind: EditKind,
    replaced: Replaced,
    /// Where the cursor was on the side of the edit that the tree is on now.
    other_cursor: NodeId,
    revision: Revision,
}

/// The edits made to one tree, and those undone.
#[derive(Clone, Debug, Default)]
pub(super) struct History {
    done: Vec<Edit>,
    undone: Vec<Edit>,
    edit_count: u64,
}

impl History {
    pub(super) fn revision(&self) -> Revision {
        self.done.last().map_or_else(Revision::default, |edit| edit.revision)
    }

    /// Adds an edit that has just been made, and has left the cursor at `cursor`.
    pub(super) fn push(&mut self, kind: EditKind, replaced: Replaced, cursor: NodeId) {
        self.edit_count += 1;
        let revision = Revision(self.edit_count);
        self.done.push(Edit { kind, replaced, other_cursor: cursor, revision });
        self.undone.clear();
    }

    pub(super) fn undo(&mut self, tree: &mut GameTree) -> Option<EditKind> {
        reverse_last(&mut self.done, &mut self.undone, tree)
    }

    pub(super) fn redo(&mut self, tree: &mut GameTree) -> Option<EditKind> {
        reverse_last(&mut self.undone, &mut self.done, tree)
    }
}

fn reverse_last(from: &mut Vec<Edit>, to: &mut Vec<Edit>, tree: &mut GameTree) -> Option<EditKind> {
    let mut edit = from.pop()?;
    edit.replaced.swap(tree);
    mem::swap(&mut edit.replaced.cursor, &mut edit.other_cursor);
    let kind = edit.kind;
    to.push(edit);
    Some(kind)
}
