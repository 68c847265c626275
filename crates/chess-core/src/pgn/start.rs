//! What a game's tags say about how to play through it.

use super::findings::{Fallible, Findings};
use super::header::{Header, Item};
use super::{Fault, MAX_TAGS, TagPair, Warning, result};
use crate::text::excerpt;
use crate::{Fen, GameResult, Position};

/// The tags that matter to a replay, each with its offset.
#[derive(Debug, Default)]
pub(super) struct Start<'a> {
    fen: Option<(TagPair<'a>, usize)>,
    pub(super) result_tag: Option<(GameResult, usize)>,
    /// The name of the variant, if its rules are not ours.
    pub(super) foreign_variant: Option<String>,
    pub(super) tag_count: usize,
    /// There are comments or damaged tags before the moves.
    pub(super) has_remarks: bool,
    pub(super) has_comment: bool,
    /// Where the moves begin.
    pub(super) moves_offset: usize,
}

impl<'a> Start<'a> {
    pub(super) fn read(text: &'a str) -> Self {
        let mut start = Self::default();
        let mut header = Header::new(text);
        for (offset, item) in &mut header {
            let Item::Tag(tag) = item else {
                start.has_remarks = true;
                start.has_comment |= matches!(item, Item::Comment(_));
                continue;
            };
            start.tag_count += 1;
            start.has_remarks |= tag.is_damaged;
            match tag.name {
                "FEN" => start.fen = (!tag.value().trim().is_empty()).then_some((tag, offset)),
                "Variant" => start.foreign_variant = foreign_variant(&tag.value()),
                "Result" => start.result_tag = result::of_tag(&tag.value()).zip(Some(offset)),
                _ => {}
            }
        }
        start.moves_offset = header.end;
        start
    }

    /// The position before the first move.
    pub(super) fn position(&self, findings: &mut Findings<'_>) -> Fallible<Position> {
        if self.tag_count > MAX_TAGS {
            return Err(findings.fault(0, Fault::TooManyTags));
        }
        let Some((tag, offset)) = self.fen else { return Ok(Position::start()) };
        let fen: Fen =
            tag.value().parse().map_err(|error| findings.fault(offset, Fault::Fen(error)))?;
        if let Some(stale) = fen.stale_castling {
            findings.warn(offset, Warning::StaleCastling(stale));
        }
        Ok(fen.position)
    }

    pub(super) fn has_fen(&self) -> bool {
        self.fen.is_some()
    }

    /// Whether a last `0-0` after this many plies is the result: the tag says so, or the game has
    /// not begun and nobody can castle.
    pub(super) fn allows_double_forfeit(&self, plies: usize) -> bool {
        matches!(self.result_tag, Some((GameResult::DoubleForfeit, _)))
            || plies == 0 && !self.has_fen()
    }
}

/// The name of a variant, unless it is played by the rules of chess or Chess960.
fn foreign_variant(name: &str) -> Option<String> {
    // In lower case, without punctuation or the word "chess". Some servers put the pace here.
    const OURS: &str = "standard std normal regular orthodox classic classical international \
        western fide none untimed correspondence rapid blitz bullet lightning \
        fromposition position setup odds handicap thematic nocastle \
        960 frc dfrc 9lx fischer fischerandom fischerrandom doublefischerrandom freestyle wildfr";
    let letters: String = name.chars().filter(|letter| letter.is_alphanumeric()).collect();
    let letters = letters.to_lowercase().replace("chess", "");
    let is_ours = letters.is_empty() || OURS.split(' ').any(|ours| ours == letters);
    (!is_ours).then(|| excerpt(name.trim().as_bytes()))
}
