//! A game record: tags, and a tree of annotated moves.

use super::{Notes, Tags};
use crate::{Game, Move, Position, Refusal};

/// A place in a [`Record`]: its start, or the position after one of its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

impl NodeId {
    /// The start position, before any move. Its comments are those on the whole game.
    pub const ROOT: Self = Self(0);
}

/// A game as PGN holds it. `Display` writes it in export format.
///
/// Nodes sit in one vector and refer to each other by [`NodeId`], so no operation recurses, however
/// long the game. Methods panic on another record's id.
#[derive(Clone, Debug)]
pub struct Record {
    /// The tag pairs. The Result tag is also the result that ends the moves.
    pub tags: Tags,
    start: Position,
    nodes: Vec<Node>,
}

#[derive(Clone, Debug, Default)]
struct Node {
    /// The node before, and the move from there. The root has neither.
    origin: Option<(NodeId, Move)>,
    /// The main continuation first, then the variations.
    children: Vec<NodeId>,
    /// Boxed, since most moves have none.
    notes: Option<Box<Notes>>,
}

impl Record {
    /// A record with no tags and no moves.
    pub fn new(start: Position) -> Self {
        Self { tags: Tags::default(), start, nodes: vec![Node::default()] }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The node before this one; `None` at the root.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.0].origin.map(|(parent, _)| parent)
    }

    /// The move that leads to this node; `None` at the root.
    pub fn move_to(&self, node: NodeId) -> Option<Move> {
        self.nodes[node.0].origin.map(|(_, played)| played)
    }

    /// The nodes after this one: the main continuation first, then the variations.
    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.nodes[node.0].children
    }

    /// The main continuation after `node`, to its end. From the root, that is the main line.
    pub fn line_after(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let next = |&node: &NodeId| self.children(node).first().copied();
        std::iter::successors(next(&node), next)
    }

    /// The nodes from the first move to `node`.
    pub fn path_to(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> =
            std::iter::successors(Some(node), |&node| self.parent(node)).collect();
        path.pop();
        path.reverse();
        path
    }

    /// The game as it stands at `node`, replayed from the start.
    ///
    /// # Errors
    ///
    /// If a move was [added](Self::add_move) where it is not legal. A record that was read has none.
    pub fn game_at(&self, node: NodeId) -> Result<Game, Refusal> {
        let mut game = Game::new(self.start.clone());
        let path = self.path_to(node);
        path.into_iter()
            .filter_map(|step| self.move_to(step))
            .try_for_each(|played| game.replay(played))?;
        Ok(game)
    }

    /// What is said about the move that leads to `node`.
    pub fn notes(&self, node: NodeId) -> &Notes {
        static NONE: Notes = Notes { before: Vec::new(), nags: Vec::new(), comments: Vec::new() };
        self.nodes[node.0].notes.as_deref().unwrap_or(&NONE)
    }

    /// What is said about the move that leads to `node`, to change.
    pub fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        self.nodes[node.0].notes.get_or_insert_default()
    }

    /// Adds `played`, a move of the position at `parent`, as its last continuation.
    pub fn add_move(&mut self, parent: NodeId, played: Move) -> NodeId {
        let node = NodeId(self.nodes.len());
        let children = &mut self.nodes[parent.0].children;
        if children.is_empty() {
            // Most nodes never get a second child.
            children.reserve_exact(1);
        }
        children.push(node);
        self.nodes.push(Node { origin: Some((parent, played)), ..Node::default() });
        node
    }

    /// Makes `node` the main continuation of its parent. The other continuations keep their order.
    pub fn promote(&mut self, node: NodeId) {
        if let Some(parent) = self.parent(node) {
            self.nodes[parent.0].children.sort_by_key(|&child| child != node);
        }
    }

    /// Takes `node` and all that follows it out of the record. The root stays.
    pub fn remove(&mut self, node: NodeId) {
        if let Some(parent) = self.parent(node) {
            self.nodes[parent.0].children.retain(|&child| child != node);
        }
    }
}
