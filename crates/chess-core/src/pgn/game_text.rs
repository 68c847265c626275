//! The text of one game, and what can be made of it.

use super::decode::Decoder;
use super::lexer::{Lexer, Token};
use super::replay::{Event, replay};
use super::{Fault, Finding, MAX_GAME_BYTES, Report, Tags};
use crate::text::{excerpt, line_len};
use crate::tree::{Comment, GameTree, NodeId};
use crate::{GameResult, Place, Position};

/// One game, cut from a stream by a [`Reader`](super::Reader) but not yet parsed.
#[derive(Clone, Debug)]
pub struct GameText {
    bytes: Vec<u8>,
    number: u64,
    place: Place,
    /// What was wrong before any of it was parsed.
    flaw: Option<Box<Finding<Fault>>>,
}

impl GameText {
    pub(super) fn new(bytes: &[u8], stray_len: usize, number: u64, start: Place) -> Self {
        let (stray, mut game) = bytes.split_at(stray_len);
        let cause = if game.len() > MAX_GAME_BYTES {
            // Its start is kept for the sake of the tags.
            game = &game[..4 << 10];
            Some(Fault::TooLong)
        } else {
            let line = &stray[..line_len(stray)];
            (!stray.is_empty())
                .then(|| Fault::StrayText(excerpt(Decoder::new(line).decode(line).as_bytes())))
        };
        let flaw = cause.map(|cause| Box::new(Finding { place: start, at_move: None, cause }));
        let place = if game.is_empty() { start } else { start.after(stray) };
        Self { bytes: game.to_vec(), number, place, flaw }
    }

    /// Which game of its stream this is, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Where it starts in its stream.
    pub fn place(&self) -> Place {
        self.place
    }

    /// How many bytes it holds.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// Its tags. No move is read.
    pub fn tags(&self) -> Tags {
        let decoder = Decoder::new(&self.bytes);
        let header = Lexer::new(&self.bytes).take_while(|token| {
            matches!(token, Token::Tag(_) | Token::Comment(_) | Token::MalformedTag)
        });
        Tags::from_escaped(header.filter_map(|token| match token {
            Token::Tag(tag) => Some((decoder.decode(tag.name), decoder.decode(tag.value))),
            _ => None,
        }))
    }

    /// Replays it, variations included, without building anything.
    pub fn check(&self) -> Report {
        self.replay(|_| {})
    }

    /// Replays it into a record, which reaches as far as the report's fault, if there is one.
    pub fn parse(&self) -> (GameTree, Report) {
        let mut builder = TreeBuilder {
            record: GameTree::new(Position::start()),
            node: NodeId::ROOT,
            interrupted: Vec::new(),
            waiting: None,
            result: GameResult::Unfinished,
            decoder: Decoder::new(&self.bytes),
        };
        let report = self.replay(|event| builder.add(event));
        builder.settle_comments();
        let mut record = builder.record;
        record.tags = self.tags();
        if builder.result != GameResult::Unfinished {
            record.tags.set("Result", builder.result.to_string());
        }
        (record, report)
    }

    fn replay(&self, observe: impl FnMut(Event<'_>)) -> Report {
        let flaw = self.flaw.as_deref().cloned();
        if flaw.as_ref().is_some_and(|flaw| flaw.cause == Fault::TooLong) {
            return Report { fault: flaw, ..Report::default() };
        }
        let report = replay(&self.bytes, self.place, observe);
        Report { fault: report.fault.or(flaw), ..report }
    }
}

struct TreeBuilder<'a> {
    record: GameTree,
    node: NodeId,
    /// Where each open variation will return to.
    interrupted: Vec<NodeId>,
    /// After a bracket, comments introduce the next move rather than follow the last. They wait here.
    waiting: Option<Vec<Comment>>,
    result: GameResult,
    decoder: Decoder<'a>,
}

impl TreeBuilder<'_> {
    fn add(&mut self, event: Event<'_>) {
        match event {
            Event::Start(position) => self.record = GameTree::new(position.clone()),
            Event::Move(played) => {
                self.node = self.record.append(self.node, played);
                if let Some(before) = self.waiting.take().filter(|before| !before.is_empty()) {
                    self.record.notes_mut(self.node).before = before;
                }
            }
            Event::Nag(nag) => self.record.notes_mut(self.node).nags.push(nag),
            Event::Comment(text) => {
                let comment = Comment::new(&self.decoder.decode(text));
                match &mut self.waiting {
                    _ if comment.as_str().is_empty() => {}
                    Some(waiting) => waiting.push(comment),
                    None => self.record.notes_mut(self.node).comments.push(comment),
                }
            }
            Event::OpenVariation => {
                self.interrupted.push(self.node);
                self.node = self.record.parent(self.node).unwrap_or(NodeId::ROOT);
                self.waiting.get_or_insert_default();
            }
            Event::CloseVariation => {
                let outer = self.interrupted.pop().unwrap_or(NodeId::ROOT);
                // A variation with no moves is only a remark on the move that it follows.
                if self.record.parent(outer) == Some(self.node) {
                    self.node = outer;
                }
                self.settle_comments();
                (self.node, self.waiting) = (outer, Some(Vec::new()));
            }
            Event::Result(result) => self.result = result,
        }
    }

    /// No move follows the waiting comments, so they go to the last one.
    fn settle_comments(&mut self) {
        if let Some(comments) = self.waiting.take().filter(|comments| !comments.is_empty()) {
            self.record.notes_mut(self.node).comments.extend(comments);
        }
    }
}
