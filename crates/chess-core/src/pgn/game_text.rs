//! The text of one game, and what can be made of it.

use super::decode::Decoder;
use super::lexer::{Lexer, Token};
use super::replay::{Event, replay};
use super::{Comment, Fault, Finding, MAX_GAME_BYTES, NodeId, Record, Report, Tags};
use crate::{GameResult, Place, Position};

/// One game, cut from a stream by a [`Reader`](super::Reader) but not yet parsed.
#[derive(Clone, Debug)]
pub struct GameText {
    bytes: Vec<u8>,
    number: u64,
    place: Place,
    /// The game is over the limit, and `bytes` hold only its start, for the sake of its tags.
    is_too_long: bool,
}

impl GameText {
    pub(super) fn new(bytes: &[u8], number: u64, place: Place) -> Self {
        let is_too_long = bytes.len() > MAX_GAME_BYTES;
        let kept = if is_too_long { &bytes[..4 << 10] } else { bytes };
        Self { bytes: kept.to_vec(), number, place, is_too_long }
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
    pub fn parse(&self) -> (Record, Report) {
        let mut builder = RecordBuilder {
            record: Record::new(Position::start()),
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
        if self.is_too_long {
            let fault = Finding { place: self.place, at_move: None, cause: Fault::TooLong };
            return Report { fault: Some(fault), ..Report::default() };
        }
        replay(&self.bytes, self.place, observe)
    }
}

struct RecordBuilder<'a> {
    record: Record,
    node: NodeId,
    /// Where each open variation will return to.
    interrupted: Vec<NodeId>,
    /// After a bracket, comments introduce the next move rather than follow the last. They wait here.
    waiting: Option<Vec<Comment>>,
    result: GameResult,
    decoder: Decoder<'a>,
}

impl RecordBuilder<'_> {
    fn add(&mut self, event: Event<'_>) {
        match event {
            Event::Start(position) => self.record = Record::new(position.clone()),
            Event::Move(played) => {
                self.node = self.record.add_move(self.node, played);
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
