//! The text of one game, and what can be made of it.

use std::ops::Range;

use super::build::TreeBuilder;
use super::header::{Header, Item};
use super::replay::{CutOff, first_line, replay};
use super::split::LineScan;
use super::words::starts_line;
use super::{
    Event, Fault, Finding, MAX_GAME_BYTES, MAX_TAGS, MainLine, NoMainLine, Report, TagPair, Tags,
};
use crate::tree::GameTree;
use crate::{Decoder, Place, Position};

/// Of a game over the limit, so many bytes are kept for the sake of its tags.
const KEPT_FOR_TAGS: usize = 4 << 10;

/// Where a game is in its stream.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameLocation {
    /// The offsets of its [bytes](GameText::bytes).
    pub range: Range<u64>,
    /// Which game of the stream it is, from 1.
    pub number: u64,
    /// The line and column where it starts.
    pub place: Place,
}

/// One game, cut from a stream by a [`Reader`](super::Reader) but not yet parsed.
#[derive(Clone, Debug)]
pub struct GameText {
    text: String,
    /// The bytes that the text was decoded from, if they are not UTF-8.
    legacy_bytes: Option<Vec<u8>>,
    location: GameLocation,
    /// Text before it that belongs to no game.
    stray_text: Option<Box<Finding<Fault>>>,
    cut_off: CutOff,
}

impl GameText {
    /// The game whose [`bytes`](Self::bytes) were read again from its `location`.
    pub fn from_bytes(bytes: Vec<u8>, location: GameLocation, decoder: &Decoder) -> Self {
        let (text, legacy_bytes) = match String::from_utf8(bytes) {
            Ok(text) => (text, None),
            Err(error) => (decoder.decode(error.as_bytes()).into(), Some(error.into_bytes())),
        };
        Self { text, legacy_bytes, location, stray_text: None, cut_off: CutOff::Never }
    }

    pub(super) fn cut_from_stream(bytes: &[u8], location: GameLocation, decoder: &Decoder) -> Self {
        let kept = if bytes.len() > MAX_GAME_BYTES { &bytes[..KEPT_FOR_TAGS] } else { bytes };
        Self::from_bytes(kept.to_vec(), location, decoder)
    }

    pub(super) fn after_stray_text(self, stray: &str, place: Place) -> Self {
        let cause = Fault::StrayText(first_line(stray));
        Self { stray_text: Some(Box::new(Finding { place, at_move: None, cause })), ..self }
    }

    pub(super) fn with_cut_off(self, cut_off: CutOff) -> Self {
        Self { cut_off, ..self }
    }

    /// Where it is in its stream.
    pub fn location(&self) -> &GameLocation {
        &self.location
    }

    /// The offsets of its bytes in its stream.
    pub fn range(&self) -> Range<u64> {
        self.location.range.clone()
    }

    /// Which game of its stream this is, from 1.
    pub fn number(&self) -> u64 {
        self.location.number
    }

    /// Where it starts in its stream.
    pub fn place(&self) -> Place {
        self.location.place
    }

    /// Its bytes as they were, from its first tag to the end of the blank lines after it. Of a game
    /// that [is too long](Self::is_too_long) there is only the start.
    pub fn bytes(&self) -> &[u8] {
        self.legacy_bytes.as_deref().unwrap_or(self.text.as_bytes())
    }

    /// How many bytes it holds.
    pub fn size(&self) -> usize {
        self.bytes().len()
    }

    /// Whether it is over [`MAX_GAME_BYTES`], so that no more than its tags can be read.
    pub fn is_too_long(&self) -> bool {
        self.location.range.end - self.location.range.start > MAX_GAME_BYTES as u64
    }

    /// The text before it that belongs to no game, if there is any.
    pub fn stray_text(&self) -> Option<&Finding<Fault>> {
        self.stray_text.as_deref()
    }

    /// Its bytes as text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether its bytes are its text, so that no [`Decoder`] was asked.
    pub fn is_utf8(&self) -> bool {
        self.legacy_bytes.is_none()
    }

    /// The lines that start with `%` outside a comment. They are for other programs.
    pub fn escape_lines(&self) -> impl Iterator<Item = &str> {
        let bytes = self.text.as_bytes();
        // Few games have any, and they are spared the scan.
        let may_have_any = memchr::memchr_iter(b'%', bytes).any(|at| starts_line(bytes, at));
        let text = if may_have_any { self.text() } else { "" };
        let mut scan = LineScan::default();
        text.split(['\r', '\n']).filter(move |line| {
            let is_escape = !scan.is_in_comment && line.starts_with('%');
            scan.read(line.as_bytes());
            is_escape
        })
    }

    /// Whether it ends in a comment that is never closed, which would swallow a game put after it.
    pub fn ends_in_comment(&self) -> bool {
        let mut scan = LineScan::default();
        for line in self.text.split(['\r', '\n']) {
            scan.read(line.as_bytes());
        }
        scan.is_in_comment
    }

    /// Its tags as they stand, up to [`MAX_TAGS`]. No move is read, and nothing is allocated.
    pub fn tag_pairs(&self) -> impl Iterator<Item = TagPair<'_>> {
        let pair = |(_, item)| if let Item::Tag(pair) = item { Some(pair) } else { None };
        Header::new(self.text()).filter_map(pair).take(MAX_TAGS)
    }

    /// Whether any of its tags is damaged, even beyond reading.
    pub fn has_damaged_tag(&self) -> bool {
        Header::new(self.text()).any(|(_, item)| item.is_damaged())
    }

    /// Its tags. No move is read.
    pub fn tags(&self) -> Tags {
        Tags::from_pairs(self.tag_pairs())
    }

    /// A walk along its main line.
    ///
    /// # Errors
    ///
    /// If no board can be set up for it.
    pub fn main_line(&self) -> Result<MainLine<'_>, NoMainLine> {
        if self.is_too_long() {
            return Err(NoMainLine::Fault(Box::new(self.fault_of_whole(Fault::TooLong))));
        }
        MainLine::new(self.text(), self.place())
    }

    /// Replays it, variations included, without building anything.
    pub fn check(&self) -> Report {
        self.replay(|_| {})
    }

    /// Replays it, variations included, and tells `observe` of all that it comes across.
    pub fn replay(&self, observe: impl FnMut(Event<'_>)) -> Report {
        if self.is_too_long() {
            return self.refusal(Fault::TooLong);
        }
        let mut report = replay(self.text(), self.place(), self.cut_off, observe);
        if let Some(stray) = self.stray_text() {
            report.side_faults.insert(0, stray.clone());
        }
        report
    }

    /// Replays it into a tree, which reaches as far as the report's fault, if there is one. Text
    /// that was read past becomes comments.
    ///
    /// A game with more than a tree may hold is refused whole: the report then has a fault and no
    /// position.
    pub fn parse(&self) -> (GameTree, Report) {
        self.parse_keeping(&|_| true)
    }

    /// As [`parse`](Self::parse), but with only the comments whose text `keeps` accepts. That is
    /// quicker than taking the others out of the tree.
    pub fn parse_keeping(&self, keeps: &dyn Fn(&str) -> bool) -> (GameTree, Report) {
        let mut builder = TreeBuilder::new(self.tags());
        let report = self.replay(
            #[inline(always)]
            |event| match event {
                Event::Comment(text) if !keeps(text) => {}
                _ => builder.add(event),
            },
        );
        match builder.finish() {
            Ok(mut tree) => {
                tree.escape_lines = self.escape_lines().map(str::to_owned).collect();
                (tree, report)
            }
            Err(excess) => (GameTree::new(Position::start()), self.refusal(excess)),
        }
    }

    fn refusal(&self, cause: Fault) -> Report {
        Report { fault: Some(self.fault_of_whole(cause)), ..Report::default() }
    }

    fn fault_of_whole(&self, cause: Fault) -> Finding<Fault> {
        Finding { place: self.place(), at_move: None, cause }
    }
}
