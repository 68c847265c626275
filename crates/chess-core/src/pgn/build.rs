//! Building a tree from a replay, within limits that bound its memory.

use super::{Event, Fault, MAX_NOTES, MAX_TEXT_BYTES, Tags};
use crate::tree::{Comment, GameTree, NodeId};
use crate::{GameResult, Move, Position};

/// Few games have more, so few trees are copied as they grow.
const USUAL_PLIES: usize = 150;

/// Takes the [`Event`]s of a replay, and adds each to a tree.
pub(super) struct TreeBuilder {
    tree: GameTree,
    tags: Tags,
    /// The last move of the innermost open line.
    node: NodeId,
    /// Where each open variation will return to.
    interrupted: Vec<NodeId>,
    /// After a bracket, comments introduce the next move rather than follow the last. They wait here.
    waiting: Option<Vec<Comment>>,
    result: Option<GameResult>,
    /// How many comments and NAGs have been added, and how much text.
    notes: usize,
    text_bytes: usize,
    /// The limit that was passed. Nothing is added after that.
    excess: Option<Fault>,
}

impl TreeBuilder {
    pub(super) fn new(tags: Tags) -> Self {
        let text_bytes = tags.iter().map(|(name, value)| name.len() + value.len()).sum();
        Self {
            tree: GameTree::new(Position::start()),
            tags,
            node: NodeId::ROOT,
            interrupted: Vec::new(),
            waiting: None,
            result: None,
            notes: 0,
            text_bytes,
            excess: (text_bytes > MAX_TEXT_BYTES).then_some(Fault::TooMuchText),
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, event: Event<'_>) {
        if self.excess.is_some() {
            return;
        }
        // Nearly every event is a move, and only that case is compiled into the replay.
        if let Event::Move(played, position) = event
            && !self.tree.is_full()
        {
            self.add_move(played, position);
        } else {
            self.excess = self.add_other(event).err();
        }
    }

    pub(super) fn finish(mut self) -> Result<GameTree, Fault> {
        self.flush_comments();
        self.tree.tags = self.tags;
        if let Some(result) = self.result {
            self.tree.tags.set_result_after_moves(result);
        }
        self.excess.map_or(Ok(self.tree), Err)
    }

    #[inline(always)]
    fn add_move(&mut self, played: Move, position: &Position) {
        self.node = self.tree.append_leading_to(self.node, played, position);
        if let Some(before) = &mut self.waiting {
            if !before.is_empty() {
                self.tree.notes_mut(self.node).before = std::mem::take(before);
            }
            self.waiting = None;
        }
    }

    #[inline(never)]
    fn add_other(&mut self, event: Event<'_>) -> Result<(), Fault> {
        match event {
            Event::Start(position) => {
                self.tree = GameTree::with_capacity(position.clone(), USUAL_PLIES);
            }
            Event::FirstNumber(number) => {
                self.tree.renumbering = number.wrapping_sub(self.tree.start().move_number().number);
            }
            Event::Move(..) => return Err(Fault::TooManyMoves),
            Event::Nag(nag) => {
                self.count_note("")?;
                self.tree.notes_mut(self.node).nags.push(nag);
            }
            Event::Comment(text) => {
                self.count_note(text)?;
                self.add_comment(Comment::new(text));
            }
            Event::Unreadable(number, text) => {
                self.count_note(text)?;
                let number = number.map(|number| number.to_string()).unwrap_or_default();
                self.add_comment(Comment::from_note(&format!("{number} {text}")));
            }
            Event::OpenVariation => {
                self.interrupted.push(self.node);
                self.node = self.tree.parent(self.node).unwrap_or(NodeId::ROOT);
                self.waiting.get_or_insert_default();
            }
            Event::CloseVariation => {
                let outer = self.interrupted.pop().unwrap_or(NodeId::ROOT);
                // A variation with no moves is only a remark on the move that it follows.
                if self.tree.parent(outer) == Some(self.node) {
                    self.node = outer;
                }
                self.flush_comments();
                self.node = outer;
                self.waiting = Some(Vec::new());
            }
            Event::Result(result) => self.result = Some(result),
        }
        Ok(())
    }

    fn count_note(&mut self, text: &str) -> Result<(), Fault> {
        self.notes += 1;
        self.text_bytes += text.len();
        if self.notes > MAX_NOTES {
            Err(Fault::TooManyNotes)
        } else if self.text_bytes > MAX_TEXT_BYTES {
            Err(Fault::TooMuchText)
        } else {
            Ok(())
        }
    }

    fn add_comment(&mut self, comment: Comment) {
        if comment.as_str().is_empty() {
            return;
        }
        match &mut self.waiting {
            Some(waiting) => waiting.push(comment),
            None => self.tree.notes_mut(self.node).comments.push(comment),
        }
    }

    /// No move follows the waiting comments, so they go to the last one.
    fn flush_comments(&mut self) {
        if let Some(comments) = self.waiting.take().filter(|comments| !comments.is_empty()) {
            self.tree.notes_mut(self.node).comments.extend(comments);
        }
    }
}
