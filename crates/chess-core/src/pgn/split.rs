//! Finding where a game ends, without reading its moves.
//!
//! A game ends after its result and any comments that trail it, or else where the next game's tags
//! begin. Blank lines end no game that has moves, and neither does anything inside a comment.
//!
//! The text has not been decoded yet. Of bytes that are not UTF-8, only their place is known.

use std::collections::HashSet;

use smallvec::SmallVec;

use super::words::{ends_word, escape_len, starts_line};
use super::{MAX_TAGS, result, stray, tag_syntax};
use crate::text::{blanks_len, is_blank, line_len, skip_chars, split_char};

/// How far beyond a game its end may depend on. It is also the longest text after the last game
/// that is still counted against that game.
pub(super) const LOOKAHEAD: usize = 4 << 10;

/// How far the first game of a text reaches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub(super) len: usize,
    /// How much of that is lines that are not PGN, such as a title. They are a fault of the game
    /// that follows rather than a game of their own, which would put every later number out.
    pub(super) stray_len: usize,
    pub(super) has_result: bool,
    /// The scan came near the end of the text, so more text could change the answer.
    pub(super) is_provisional: bool,
}

/// Finds the end of the game that `text` starts with.
pub(super) fn first_game(text: &[u8]) -> Extent {
    let stray_len = stray::lines_len(text);
    let mut scan = Scan { text, at: stray_len, depth: 0 };
    let moves = scan.tags().and_then(|()| scan.moves());
    let ending = moves.and_then(|()| scan.trailer());
    let is_provisional = ending == Err(Stop::NoClosingBrace) || scan.at + LOOKAHEAD > text.len();
    Extent { len: scan.at, stray_len, has_result: moves.is_ok(), is_provisional }
}

/// Whether the [bytes](super::GameText::bytes) of a game hold its result. If they do not, a game
/// without tags that is written after them will be read as more of their moves.
pub fn ends_with_result(game: &[u8]) -> bool {
    first_game(game).has_result
}

/// The same scan for a game that comes a line at a time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LineScan {
    pub(super) is_in_comment: bool,
    pub(super) has_moves: bool,
    pub(super) has_result: bool,
    depth: usize,
}

impl LineScan {
    pub(super) fn read(&mut self, line: &[u8]) {
        let mut scan = Scan { text: line, at: 0, depth: self.depth };
        if self.is_in_comment {
            let Some(brace) = memchr::memchr(b'}', line) else { return };
            scan.at = brace + 1;
        }
        self.is_in_comment = self.resume(&mut scan) == Err(Stop::NoClosingBrace);
        self.depth = scan.depth;
    }

    fn resume(&mut self, scan: &mut Scan<'_>) -> Result<(), Stop> {
        if !self.has_result {
            scan.tags()?;
            self.has_moves |= !scan.rest().is_empty();
            scan.moves()?;
            self.has_result = true;
        }
        scan.trailer()
    }
}

/// The first byte that could start a comment, tag or variation, or be part of a result.
#[inline(never)]
fn find_notable_byte(text: &[u8]) -> Option<usize> {
    let is_notable = |byte: u8| {
        // Whole ranges keep the test short. `%` to `*` takes in the round brackets, and `{` onwards
        // whatever is not ASCII.
        let is_colon_or_semicolon = byte | 1 == b';';
        let is_one_of = (byte == b'-') | (byte == b'/') | is_colon_or_semicolon | (byte == b'[');
        is_one_of | (byte.wrapping_sub(b'%') <= b'*' - b'%') | (byte >= b'{')
    };
    // Marking a whole run, with no early way out, compiles to a few vector instructions.
    let (runs, tail) = text.as_chunks::<16>();
    for (index, run) in runs.iter().enumerate() {
        let marks = u128::from_le_bytes(run.map(|byte| u8::from(is_notable(byte)).wrapping_neg()));
        if marks != 0 {
            return Some(16 * index + marks.trailing_zeros() as usize / 8);
        }
    }
    tail.iter().position(|&byte| is_notable(byte)).map(|at| 16 * runs.len() + at)
}

fn holds_blank_line(blanks: &[u8]) -> bool {
    blanks.len() > 1 && b"\n\r".iter().any(|&end| memchr::memchr_iter(end, blanks).nth(1).is_some())
}

/// The length of the undecoded bytes before a tag, such as no-break spaces, if there are any.
fn undecoded_indent_len(text: &[u8]) -> Option<usize> {
    let is_indent = |character| character == char::REPLACEMENT_CHARACTER || is_blank(character);
    let rest = skip_chars(text, is_indent);
    rest.starts_with(b"[").then_some(text.len() - rest.len())
}

/// Why a scan stops before the game has run its course.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stop {
    NextGame,
    EndOfText,
    NoClosingBrace,
}

/// A walk through the three parts of a game: its tags, its moves, and what trails its result.
struct Scan<'a> {
    text: &'a [u8],
    at: usize,
    /// How many variations are open.
    depth: usize,
}

impl<'a> Scan<'a> {
    fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    /// Runs to the moves. A record may have none, and then all that parts it from the next is a
    /// second Event, or a blank line after which a tag is repeated.
    #[inline(always)]
    fn tags(&mut self) -> Result<(), Stop> {
        let mut has_event = false;
        let mut names: SmallVec<[&[u8]; 32]> = SmallVec::new();
        // Where the latest paragraph of tags starts, and the names in those before it.
        let mut paragraph = self.at;
        let mut earlier: Option<HashSet<&[u8]>> = None;
        loop {
            let previous_end = self.at;
            self.blanks_and_comments()?;
            let Some(pair) = tag_syntax::pair(self.rest()) else {
                let len = tag_syntax::damaged_len(self.rest());
                let Some(len) = len.or_else(|| undecoded_indent_len(self.rest())) else {
                    return Ok(());
                };
                self.at += len;
                continue;
            };
            let gap = &self.text[previous_end..self.at];
            let is_one_line_end = matches!(gap, [] | [_] | [b'\r', b'\n']);
            if !is_one_line_end && holds_blank_line(gap) {
                paragraph = self.at;
                earlier.get_or_insert_default().extend(names.drain(..));
            }
            let name = &self.rest()[pair.name];
            if earlier.as_ref().is_some_and(|earlier| earlier.contains(name)) {
                self.at = paragraph;
                return Err(Stop::NextGame);
            }
            if name == b"Event" && std::mem::replace(&mut has_event, true) {
                return Err(Stop::NextGame);
            }
            if names.len() + earlier.as_ref().map_or(0, HashSet::len) < MAX_TAGS {
                names.push(name);
            }
            self.at += pair.len;
        }
    }

    /// Runs to the result. Only a few bytes can matter, and the loop hurries from one to the next.
    #[inline(always)]
    fn moves(&mut self) -> Result<(), Stop> {
        let start = self.at;
        while let Some(skip) = find_notable_byte(self.rest()) {
            self.at += skip;
            // Most of what is found is castling.
            if self.rest().starts_with(b"-O") {
                self.at += 2;
                continue;
            }
            if self.comment()? {
                continue;
            }
            let byte = self.text[self.at];
            match byte {
                b'[' if self.starts_tags() => return Err(Stop::NextGame),
                // The lexer takes the rest of the line for one token, and so must we.
                b'[' => self.at += line_len(self.rest()) - 1,
                b'(' => self.depth += 1,
                b')' => self.depth = self.depth.saturating_sub(1),
                _ if self.depth == 0 && self.skip_result(start) => return Ok(()),
                0x80.. if self.depth == 0 && self.skip_undecoded_result() => return Ok(()),
                0x80.. => {
                    self.skip_beyond_ascii(start)?;
                    continue;
                }
                _ => {}
            }
            self.at += 1;
        }
        self.at = self.text.len();
        Err(Stop::EndOfText)
    }

    fn starts_tags(&self) -> bool {
        starts_line(self.text, self.at) && !self.rest().starts_with(b"[%")
            || tag_syntax::pair(self.rest()).is_some()
    }

    /// Steps past a character that is not ASCII, or the lines of leftovers that it starts. Those
    /// are no part of the game if no more moves follow them.
    fn skip_beyond_ascii(&mut self, moves_start: usize) -> Result<(), Stop> {
        let may_be_gap = self.at > moves_start && starts_line(self.text, self.at);
        let gap = if may_be_gap { stray::gap_len(self.rest()) } else { 0 };
        if gap == 0 {
            let rest = split_char(self.rest()).map_or(&[][..], |(_, rest)| rest);
            self.at = self.text.len() - rest.len();
        } else if matches!(self.rest()[gap..], [] | [b'[', ..]) {
            return Err(Stop::NextGame);
        } else {
            self.at += gap;
        }
        Ok(())
    }

    /// Steps past a result that starts here, or with the score just before.
    #[inline]
    fn skip_result(&mut self, moves_start: usize) -> bool {
        let before = &self.text[moves_start..self.at];
        let blanks = before.iter().rev().take(2).take_while(|byte| byte.is_ascii_whitespace());
        let score_end = before.len() - blanks.count();
        let start = match (&before[..score_end], self.text[self.at]) {
            (_, b'*') => before.len(),
            ([.., b'0', b'.' | b',', b'5'], b'-' | b':') => score_end - 3,
            (_, 0x80..) if result::leading(self.rest()).is_some() => before.len(),
            ([.., b'0' | b'1'], _) => score_end - 1,
            _ => return false,
        };
        // A result may be joined to the last move, but is never the tail of a number.
        let is_word = self.text[self.at] == b'*'
            || match before[..start] {
                [.., b'a'..=b'h', b'1'..=b'8'] | [.., b'-', b'0'] | [] => true,
                [.., last] => !last.is_ascii_digit() && !last.is_ascii_lowercase() && last != b'$',
            };
        let start = moves_start + start;
        let Some((_, len)) = result::leading(&self.text[start..]) else { return false };
        if is_word {
            self.at = start + len;
        }
        is_word
    }

    /// Steps past a word with the outline of `½-½` or `1–0`, whose half or dash is still to be decoded.
    #[cold]
    fn skip_undecoded_result(&mut self) -> bool {
        let follows_score = matches!(self.text[..self.at], [.., b'0' | b'1']);
        let start = self.at - usize::from(follows_score);
        let Some((word, after)) = self.text[start..].split_first_chunk() else { return false };
        let has_outline = match *word {
            [b'1', _, b'0'] | [b'0', _, b'1'] => true,
            [half, dash @ (b'-' | b':' | 0x80..), other] => half == other && half != dash,
            _ => false,
        };
        let starts_word = self.text[..start].last().is_none_or(|last| b" \t\r\n})".contains(last));
        let is_result = has_outline && starts_word && (ends_word(after) || !after[0].is_ascii());
        if is_result {
            self.at = start + word.len();
        }
        is_result
    }

    /// Comments, NAGs and the result said again still belong to the game. So does stray text on
    /// the line of the result, or at the very end.
    #[inline(always)]
    fn trailer(&mut self) -> Result<(), Stop> {
        loop {
            let end = self.at;
            self.at += blanks_len(self.rest());
            let is_same_line = line_len(&self.text[end..self.at]) == self.at - end;
            if self.comment()? {
                continue;
            }
            let len = match (self.rest(), result::leading(self.rest())) {
                (_, Some((_, len))) => len,
                ([b'}', ..], _) => 1,
                ([b'$', nag @ ..], _) => {
                    1 + nag.iter().take_while(|byte| byte.is_ascii_digit()).count()
                }
                ([] | [b'[', ..], _) => 0,
                (rest, _) if is_same_line => stray::remark_len(rest),
                (rest, _) if rest.len() < LOOKAHEAD => {
                    let words = &rest[stray::gap_len(rest)..];
                    let is_footer = !words.is_empty() && stray::lines_len(words) == words.len();
                    if is_footer { rest.len() } else { 0 }
                }
                _ => 0,
            };
            if len == 0 {
                // A blank beyond ASCII, such as the mark that starts a joined file, is in the next
                // game's encoding as likely as in this one's.
                self.at = self.text.len() - self.text[end..].trim_ascii_start().len();
                return Ok(());
            }
            self.at += len;
        }
    }

    #[inline(always)]
    fn blanks_and_comments(&mut self) -> Result<(), Stop> {
        loop {
            self.at += blanks_len(self.rest());
            if !self.comment()? {
                return Ok(());
            }
        }
    }

    /// Steps past a comment, if one starts here.
    #[inline(always)]
    fn comment(&mut self) -> Result<bool, Stop> {
        match self.rest() {
            [b'{', ..] => self.brace_comment()?,
            [b';', ..] => self.at += line_len(self.rest()),
            _ => match escape_len(self.text, self.at) {
                Some(len) => self.at += len,
                None => return Ok(false),
            },
        }
        Ok(true)
    }

    /// A comment may hold a line that looks like a tag, or another `{`. With one after the other
    /// it has surely run on into the next game, which then starts at that tag.
    fn brace_comment(&mut self) -> Result<(), Stop> {
        loop {
            let inside = &self.rest()[1..];
            let brace = memchr::memchr2(b'{', b'}', inside);
            let len = brace.unwrap_or(inside.len());
            if inside.get(len) == Some(&b'}') {
                self.at += len + 2;
                return Ok(());
            }
            let next_game = tag_syntax::next_tag_line(&inside[..len]);
            self.at += 1 + next_game.unwrap_or(len);
            match (brace, next_game) {
                (None, _) => return Err(Stop::NoClosingBrace),
                (_, Some(_)) => return Err(Stop::NextGame),
                (_, None) => {}
            }
        }
    }
}
