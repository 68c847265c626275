//! The variations of a tree: the order that they are read in, and rearranging them.

use super::{GameTree, NodeId};
use crate::Refusal;

/// A move's place in the [reading order](GameTree::reading_order).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ListedMove {
    /// The node that the move leads to.
    pub node: NodeId,
    /// How many variations it is inside: 0 on the main line.
    pub depth: u32,
    /// It is the first move of the innermost of them.
    pub starts_variation: bool,
}

impl GameTree {
    /// Every move in the order that PGN and books give them: a move, then each variation in its
    /// place, in full, then the moves that follow it.
    ///
    /// ```
    /// use chess_core::pgn::Reader;
    ///
    /// let text = Reader::new("1. e4 (1. d4 d5 (1... f5)) e5 *".as_bytes()).next().unwrap()?;
    /// let depths: Vec<u32> = text.parse().0.reading_order().map(|listed| listed.depth).collect();
    /// assert_eq!(depths, [0, 1, 1, 2, 0]);
    /// # Ok::<(), chess_core::pgn::ReadError>(())
    /// ```
    pub fn reading_order(&self) -> impl Iterator<Item = ListedMove> {
        let after = |node, depth| {
            let &node = self.children(node).first()?;
            Some(ListedMove { node, depth, starts_variation: false })
        };
        let mut waiting = Vec::from_iter(after(NodeId::ROOT, 0));
        std::iter::from_fn(move || {
            let listed = waiting.pop()?;
            waiting.extend(after(listed.node, listed.depth));
            if !listed.starts_variation {
                let alternatives = self.siblings(listed.node)[1..].iter().rev();
                let depth = listed.depth + 1;
                waiting.extend(alternatives.map(|&node| ListedMove {
                    node,
                    depth,
                    starts_variation: true,
                }));
            }
            Some(listed)
        })
    }

    /// `node` and the moves in its place, the main one first. The root has none.
    pub fn siblings(&self, node: NodeId) -> &[NodeId] {
        self.parent(node).map_or(&[], |parent| self.children(parent))
    }

    /// Gives `parent` these continuations, in this order. A [deleted](Self::delete) node comes back
    /// with all that followed it, so this undoes any adding, deleting or promoting. A cursor in
    /// a line that is left out goes to `parent`.
    ///
    /// # Panics
    ///
    /// If one of `children` never was a continuation of `parent`.
    pub fn set_children(&mut self, parent: NodeId, children: &[NodeId]) {
        assert!(children.iter().all(|&child| self.parent(child) == Some(parent)));
        let followed = self.ancestors(self.cursor).find(|&node| self.parent(node) == Some(parent));
        if followed.is_some_and(|followed| !children.contains(&followed)) {
            self.cursor = parent;
        }
        self.node_mut(parent).children = children.into();
    }

    /// Adds a variation that starts with the very move that leads to `node`. That is how PGN shows
    /// what might have followed the last move of a game. The root stands for itself.
    ///
    /// # Errors
    ///
    /// If the tree is [full](Self::MAX_MOVES).
    pub fn repeat_move(&mut self, node: NodeId) -> Result<NodeId, Refusal> {
        match self.node(node).origin {
            Some(_) if self.is_full() => Err(Refusal::TooManyMoves),
            Some((parent, played)) => Ok(self.append(parent, played)),
            None => Ok(node),
        }
    }
}
