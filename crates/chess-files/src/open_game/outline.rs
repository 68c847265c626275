//! What a screen asks about a whole game at every frame, worked out once.

use std::collections::HashMap;

use chess_core::tree::{GameTree, ListedMove, NodeId};

/// The shape of a tree, which answers at once however large that is. It is out of date as soon as
/// moves are added, removed or promoted.
#[derive(Clone, Debug)]
pub struct Outline {
    moves: Vec<ListedMove>,
    indices: HashMap<NodeId, usize>,
    end: NodeId,
    has_clocks: bool,
}

impl Outline {
    /// The outline of `tree` as it is now.
    pub fn of(tree: &GameTree) -> Self {
        let moves: Vec<ListedMove> = tree.reading_order().collect();
        Self {
            indices: moves.iter().enumerate().map(|(index, listed)| (listed.node, index)).collect(),
            end: tree.end_of_line(NodeId::ROOT),
            has_clocks: moves.iter().any(|listed| tree.notes(listed.node).clock().is_some()),
            moves,
        }
    }

    /// Every move, in [reading order](GameTree::reading_order).
    pub fn moves(&self) -> &[ListedMove] {
        &self.moves
    }

    /// The place of `node` among the [moves](Self::moves); `None` for the root.
    pub fn index_of(&self, node: NodeId) -> Option<usize> {
        self.indices.get(&node).copied()
    }

    /// How many variations `node` is inside: 0 on the main line.
    pub fn depth_of(&self, node: NodeId) -> u32 {
        self.index_of(node).map_or(0, |index| self.moves[index].depth)
    }

    /// Where the main line ends.
    pub fn end(&self) -> NodeId {
        self.end
    }

    /// Whether any move records the time on a clock.
    pub fn has_clocks(&self) -> bool {
        self.has_clocks
    }
}
