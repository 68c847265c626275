//! A place in a game's tree of moves.

use chess_core::tree::{GameTree, NodeId};
use chess_core::{Color, Game, MoveNumber};

use crate::narration;

/// A record, one line through it from start to end, and a position on that line.
pub(crate) struct Cursor {
    record: GameTree,
    nodes: Vec<NodeId>,
    line: Game,
    /// The line as far as the cursor.
    shown: Game,
}

impl Cursor {
    /// At the start of the main line.
    pub(crate) fn new(record: GameTree) -> Self {
        let game = Game::new(record.start().clone());
        let mut cursor = Self { record, nodes: Vec::new(), line: game.clone(), shown: game };
        cursor.go_to(NodeId::ROOT);
        cursor
    }

    pub(crate) fn record(&self) -> &GameTree {
        &self.record
    }

    pub(crate) fn nodes(&self) -> &[NodeId] {
        &self.nodes
    }

    pub(crate) fn line(&self) -> &Game {
        &self.line
    }

    pub(crate) fn shown(&self) -> &Game {
        &self.shown
    }

    /// The moves that led here.
    pub(crate) fn path(&self) -> &[NodeId] {
        &self.nodes[..self.shown.moves().len()]
    }

    pub(crate) fn node(&self) -> NodeId {
        self.path().last().copied().unwrap_or(NodeId::ROOT)
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.path().len() == self.nodes.len()
    }

    /// How many variations deep the cursor is.
    pub(crate) fn depth(&self) -> usize {
        self.path().iter().filter(|&&node| self.starts_variation(node)).count()
    }

    /// Goes to the position after `plies` moves of the line, or after all of them.
    ///
    /// Going back past the start of a variation leaves it.
    pub(crate) fn seek(&mut self, plies: usize) {
        let (here, plies) = (self.path().len(), plies.min(self.nodes.len()));
        if self.path().iter().skip(plies).any(|&node| self.starts_variation(node)) {
            return self.go_to(self.nodes[..plies].last().copied().unwrap_or(NodeId::ROOT));
        }
        (plies..here).for_each(|_| _ = self.shown.undo());
        for &played in self.line.moves().iter().take(plies).skip(here) {
            self.shown.replay(played).expect("the line has made this move here");
        }
    }

    /// Goes to just after the move with this number, and says whether the line has it.
    pub(crate) fn seek_move(&mut self, number: u32, turn: Color) -> bool {
        let wanted = MoveNumber { number, turn };
        let found =
            self.line.earlier_positions().iter().position(|before| before.move_number() == wanted);
        found.inspect(|index| self.seek(index + 1)).is_some()
    }

    /// The variations that can be entered from here, in turn: those still to see in place of the
    /// last move or, if there are none, those in place of the next.
    pub(crate) fn variations(&self) -> &[NodeId] {
        let node = self.node();
        let siblings =
            self.record.parent(node).map_or(&[][..], |parent| self.record.children(parent));
        let later =
            siblings.split(|&sibling| sibling == node).nth(1).filter(|later| !later.is_empty());
        later.or(self.record.children(node).get(1..)).unwrap_or_default()
    }

    /// The first move of each of the [`variations`](Self::variations), in words.
    pub(crate) fn variation_names(&self) -> Vec<String> {
        let name = |&node: &NodeId| {
            let replaces_next = self.record.parent(node) == Some(self.node());
            let before = if replaces_next {
                self.shown.position()
            } else {
                self.shown.earlier_positions().last()?
            };
            Some(narration::numbered(before, self.record.move_to(node)?))
        };
        self.variations().iter().filter_map(name).collect()
    }

    pub(crate) fn enter_variation(&mut self) {
        if let Some(&first) = self.variations().first() {
            self.go_to(first);
        }
    }

    /// Goes to the move that the innermost variation replaces.
    pub(crate) fn leave_variation(&mut self) {
        let start = self.path().iter().rfind(|&&node| self.starts_variation(node));
        if let Some(parent) = start.and_then(|&start| self.record.parent(start)) {
            self.go_to(self.record.children(parent)[0]);
        }
    }

    fn starts_variation(&self, node: NodeId) -> bool {
        self.record.parent(node).is_some_and(|parent| self.record.children(parent)[0] != node)
    }

    fn go_to(&mut self, node: NodeId) {
        self.nodes = self.record.path_to(node);
        self.nodes.extend(self.record.line_after(node));
        let game_at = |node| self.record.game_at(node);
        (self.shown, self.line) =
            (game_at(node), game_at(self.nodes.last().copied().unwrap_or(node)));
    }
}
