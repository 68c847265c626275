//! The tree itself: its nodes, and how they are added, found and removed.

use std::iter::{once_with, successors};

use smallvec::SmallVec;

use super::Notes;
use crate::pgn::Tags;
use crate::{DrawClaim, Ending, Game, Move, Position, Refusal};

/// A place in a [`GameTree`]: its start, or the position after one of its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The start position, before any move. Its comments are those on the whole game.
    pub const ROOT: Self = Self(0);
}

/// A game with its tags, variations and notes. `Display` writes it in PGN's export format.
///
/// Nodes sit in one vector and refer to each other by [`NodeId`], so no operation recurses, however
/// long the game. An id stays good in the tree and its clones; methods panic on another tree's.
#[derive(Clone, Debug)]
pub struct GameTree {
    /// The tag pairs, and the result.
    pub tags: Tags,
    /// The lines that start with `%`, which are for other programs.
    pub escape_lines: Vec<String>,
    /// What its file adds to the move number of each position, wrapping round.
    pub(crate) renumbering: u32,
    nodes: Vec<Node>,
    pub(super) cursor: NodeId,
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    /// The node before, and the move from there. The root has neither.
    pub(super) origin: Option<(NodeId, Move)>,
    position: Position,
    /// The main continuation first, then the variations.
    pub(super) children: SmallVec<[NodeId; 2]>,
    /// Boxed, since most moves have none.
    notes: Option<Box<Notes>>,
}

impl Node {
    fn new(origin: Option<(NodeId, Move)>, position: Position) -> Self {
        // A list that is made at run time is built on the stack, and reading it back stalls the copy.
        Self { origin, position, children: const { SmallVec::new_const() }, notes: None }
    }
}

impl GameTree {
    /// How many moves a tree may hold, variations included. The longest game that the rules allow
    /// has under 18,000.
    pub const MAX_MOVES: usize = crate::limits::MAX_MOVES;

    /// A tree with no tags and no moves.
    pub fn new(start: Position) -> Self {
        Self {
            tags: Tags::default(),
            escape_lines: Vec::new(),
            renumbering: 0,
            nodes: vec![Node::new(None, start)],
            cursor: NodeId::ROOT,
        }
    }

    /// As [`new`](Self::new), with room for so many `moves`.
    pub(crate) fn with_capacity(start: Position, moves: usize) -> Self {
        let mut tree = Self::new(start);
        tree.nodes.reserve(moves);
        tree
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        self.position_at(NodeId::ROOT)
    }

    /// The position at `node`, after its move.
    pub fn position_at(&self, node: NodeId) -> &Position {
        &self.node(node).position
    }

    /// The node before this one; `None` at the root.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).origin.map(|(parent, _)| parent)
    }

    /// The move that leads to this node; `None` at the root.
    pub fn move_to(&self, node: NodeId) -> Option<Move> {
        self.node(node).origin.map(|(_, played)| played)
    }

    /// The move that leads to this node, with the position before it; `None` at the root.
    pub fn step_to(&self, node: NodeId) -> Option<(&Position, Move)> {
        self.node(node).origin.map(|(parent, played)| (self.position_at(parent), played))
    }

    /// The nodes after this one: the main continuation first, then the variations.
    #[inline]
    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.node(node).children
    }

    /// The node that `played` leads to from `parent`, if the tree has it.
    pub fn child(&self, parent: NodeId, played: Move) -> Option<NodeId> {
        self.children(parent).iter().copied().find(|&child| self.move_to(child) == Some(played))
    }

    /// The main continuation after `node`, to its end. From the root, that is the main line.
    pub fn line_after(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let next = |&node: &NodeId| self.children(node).first().copied();
        successors(next(&node), next)
    }

    /// The moves of the main line.
    pub fn main_moves(&self) -> impl Iterator<Item = Move> {
        self.line_after(NodeId::ROOT).filter_map(|node| self.move_to(node))
    }

    /// Where the main continuation after `node` ends, which may be at `node`.
    pub fn end_of_line(&self, node: NodeId) -> NodeId {
        self.line_after(node).last().unwrap_or(node)
    }

    /// `node`, its parent and so on, as far as the root.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.parent(node))
    }

    /// The nodes from the first move to `node`.
    pub fn path_to(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = self.ancestors(node).collect();
        path.pop();
        path.reverse();
        path
    }

    /// Every node, from the root, each before those that follow it.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![NodeId::ROOT];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(self.children(node).iter().rev());
            Some(node)
        })
    }

    /// Whether `node` is the first move of a variation.
    pub fn starts_variation(&self, node: NodeId) -> bool {
        self.parent(node).is_some_and(|parent| self.children(parent).first() != Some(&node))
    }

    /// The first move of the innermost variation that `node` is in; `None` on the main line.
    pub fn variation_start(&self, node: NodeId) -> Option<NodeId> {
        self.ancestors(node).find(|&node| self.starts_variation(node))
    }

    /// The game as it stands at `node`: its repetitions, captures and ending. It takes time in
    /// proportion to the moves that lead there.
    pub fn game_at(&self, node: NodeId) -> Game {
        let mut game = Game::new(self.start().clone());
        for played in self.path_to(node).into_iter().filter_map(|step| self.move_to(step)) {
            game.push(played);
        }
        game
    }

    /// The ending that the board shows at `node`, such as mate or a fifth repetition.
    pub fn ending_at(&self, node: NodeId) -> Option<Ending> {
        Ending::on_the_board(self.position_at(node), self.positions_before(node))
    }

    /// The draw that a player could claim at `node`.
    pub fn claim_at(&self, node: NodeId) -> Option<DrawClaim> {
        let claim = DrawClaim::available(self.position_at(node), self.positions_before(node))?;
        if self.ending_at(node).is_some() { None } else { Some(claim) }
    }

    /// Brings up to date the tags in which other programs describe the main line, if it has them.
    pub fn update_derived_tags(&mut self) {
        if self.tags.get("PlyCount").is_some() {
            self.tags.set("PlyCount", self.line_after(NodeId::ROOT).count().to_string());
        }
        let last = self.position_at(self.end_of_line(NodeId::ROOT));
        if let Some(fen) = self.tags.get("CurrentPosition")
            && let Ok(recorded) = fen.parse::<Position>()
            && !recorded.repeats(last)
        {
            self.tags.set("CurrentPosition", last.to_string());
        }
    }

    /// What is said about the move that leads to `node`.
    pub fn notes(&self, node: NodeId) -> &Notes {
        static NONE: Notes = Notes { before: Vec::new(), nags: Vec::new(), comments: Vec::new() };
        self.node(node).notes.as_deref().unwrap_or(&NONE)
    }

    /// What is said about the move that leads to `node`, to change.
    pub fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        self.node_mut(node).notes.get_or_insert_default()
    }

    /// All that is said about any move, to change.
    pub fn all_notes_mut(&mut self) -> impl Iterator<Item = &mut Notes> {
        self.nodes.iter_mut().filter_map(|node| node.notes.as_deref_mut())
    }

    /// Leaves only the main line, for good, and takes the cursor to the start.
    pub fn remove_variations(&mut self) {
        for node in &mut self.nodes {
            node.children.truncate(1);
        }
        self.cursor = NodeId::ROOT;
    }

    /// The node that `played` leads to from `parent`. A new move becomes the last continuation, and
    /// the cursor stays. Records hold passes and go on past automatic draws, so both are allowed.
    ///
    /// # Errors
    ///
    /// If the move is neither legal there nor a pass, or the tree is [full](Self::MAX_MOVES).
    pub fn add_move(&mut self, parent: NodeId, played: Move) -> Result<NodeId, Refusal> {
        if let Some(known) = self.child(parent, played) {
            Ok(known)
        } else if !self.position_at(parent).is_legal_or_pass(played) {
            Err(Refusal::ForeignMove)
        } else if self.is_full() {
            Err(Refusal::TooManyMoves)
        } else {
            Ok(self.append(parent, played))
        }
    }

    /// Makes `node` the main continuation of its parent. The other continuations keep their order.
    pub fn promote(&mut self, node: NodeId) {
        if let Some(parent) = self.parent(node) {
            self.node_mut(parent).children.sort_by_key(|&child| child != node);
        }
    }

    /// Makes the main line pass through `node`.
    pub fn make_main_line(&mut self, node: NodeId) {
        for step in self.path_to(node) {
            self.promote(step);
        }
    }

    /// Takes `node` and all that follows it out of the tree. The root stays. A cursor that was
    /// among them goes to the node before.
    pub fn delete(&mut self, node: NodeId) {
        if let Some(parent) = self.parent(node) {
            self.node_mut(parent).children.retain(|child| *child != node);
            if self.ancestors(self.cursor).any(|ancestor| ancestor == node) {
                self.cursor = parent;
            }
        }
    }

    /// Whether no move can be added.
    pub(crate) fn is_full(&self) -> bool {
        self.nodes.len() > Self::MAX_MOVES
    }

    /// Adds a move that is known to be legal, even if `parent` has it already. In a file a variation
    /// may repeat the move that it replaces, as to show how a game might have gone on, and merging
    /// the two would change the main line.
    pub(crate) fn append(&mut self, parent: NodeId, played: Move) -> NodeId {
        self.append_leading_to(parent, played, &self.position_at(parent).after(played))
    }

    /// As [`append`](Self::append), for a caller that has the position after the move.
    #[inline(always)]
    pub(crate) fn append_leading_to(
        &mut self,
        parent: NodeId,
        played: Move,
        position: &Position,
    ) -> NodeId {
        let node = NodeId(self.nodes.len() as u32);
        self.node_mut(parent).children.push(node);
        // Unlike `push`, this makes room first, and so builds the node in its place.
        self.nodes.extend(once_with(|| Node::new(Some((parent, played)), position.clone())));
        node
    }

    /// Latest first.
    fn positions_before(&self, node: NodeId) -> impl Iterator<Item = &Position> {
        self.ancestors(node).skip(1).map(|earlier| self.position_at(earlier))
    }

    pub(super) fn node(&self, node: NodeId) -> &Node {
        &self.nodes[node.0 as usize]
    }

    pub(super) fn node_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node.0 as usize]
    }
}
