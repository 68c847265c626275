//! Finding where a game ends, without reading its moves.
//!
//! A game ends after its result and any comments that trail it, or else where the next game's tags
//! begin. Blank lines mean nothing, and neither does anything inside a comment.

use super::lexer::{self, Lexer, Token, starts_line};
use crate::text::{blank_len, line_len, skip_blanks};

/// More than any token needs to be told apart from another.
const LOOKAHEAD: usize = 32;

/// How far the first game of a text reaches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub(super) len: usize,
    /// How much of that is lines that are not PGN, such as a title. They are a fault of the game
    /// that follows rather than a game of their own, which would put every later number out.
    pub(super) stray_len: usize,
    /// The scan ran into the end of the text, so more text could change the answer.
    pub(super) is_provisional: bool,
}

pub(super) fn first_game(text: &[u8]) -> Extent {
    let stray_len = stray_len(text);
    let mut scan = Scan { text, at: stray_len };
    let ending = scan.tags().and_then(|()| scan.moves()).and_then(|()| scan.trailer());
    let is_provisional =
        matches!(ending, Err(Stop::NoClosingBrace)) || scan.at + LOOKAHEAD > text.len();
    Extent { len: scan.at, stray_len, is_provisional }
}

fn stray_len(text: &[u8]) -> usize {
    let mut rest = text;
    while !rest.starts_with(b"[")
        && matches!(Lexer::new(first_words(rest)).next(), Some(Token::Unknown))
    {
        rest = skip_blanks(&rest[line_len(rest)..]);
    }
    text.len() - rest.len()
}

/// Enough of the first line to tell what it is.
pub(super) fn first_words(text: &[u8]) -> &[u8] {
    let start = &text[..text.len().min(LOOKAHEAD)];
    &start[..line_len(start)]
}

/// Where the next line that is a tag pair starts.
pub(super) fn next_tag_line(text: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'[', text)
        .find(|&at| at > 0 && starts_line(text, at) && lexer::tag(&text[at..]).is_some())
}

/// The first byte that could start a comment, tag or variation, or be part of a result.
#[inline(never)]
fn find_notable_byte(text: &[u8]) -> Option<usize> {
    let is_notable = |byte: u8| {
        let is_one_of = (byte == b'-') | (byte == b'/') | (byte == b';') | (byte == b'[');
        is_one_of | (byte.wrapping_sub(b'%') <= b'*' - b'%') | (byte >= b'{')
    };
    // Testing a whole run, with no early way out, compiles to a few vector instructions.
    let is_dull = |run: &&[u8; 16]| !run.iter().fold(false, |any, &byte| any | is_notable(byte));
    let skipped = 16 * text.as_chunks().0.iter().take_while(is_dull).count();
    text[skipped..].iter().position(|&byte| is_notable(byte)).map(|at| skipped + at)
}

/// Why a scan stops before the game has run its course.
enum Stop {
    NextGame,
    NoClosingBrace,
}

struct Scan<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Scan<'a> {
    fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    fn tags(&mut self) -> Result<(), Stop> {
        let mut has_event = false;
        loop {
            self.blanks_and_comments()?;
            if !self.rest().starts_with(b"[") {
                return Ok(());
            }
            let Some((tag, len)) = lexer::tag(self.rest()) else {
                self.at += line_len(self.rest());
                continue;
            };
            // A second Event is all that parts two games with neither moves nor a result.
            if tag.name == b"Event" && std::mem::replace(&mut has_event, true) {
                return Err(Stop::NextGame);
            }
            self.at += len;
        }
    }

    /// Runs to the result. Only a few bytes can matter, and the loop hurries from one to the next.
    fn moves(&mut self) -> Result<(), Stop> {
        let (start, mut depth) = (self.at, 0_usize);
        while let Some(skip) = find_notable_byte(self.rest()) {
            self.at += skip;
            if self.comment()? {
                continue;
            }
            let byte = self.text[self.at];
            match byte {
                b'[' if starts_line(self.text, self.at) || lexer::tag(self.rest()).is_some() => {
                    return Err(Stop::NextGame);
                }
                // The lexer takes the rest of the line for a malformed tag, and so must we.
                b'[' => self.at += line_len(self.rest()) - 1,
                b'(' => depth += 1,
                b')' => depth = depth.saturating_sub(1),
                _ if depth == 0 && self.result_here(start) => return Ok(()),
                _ => {}
            }
            self.at += 1;
        }
        self.at = self.text.len();
        Ok(())
    }

    /// Steps past a result that starts here, or with the digit just before.
    fn result_here(&mut self, moves_start: usize) -> bool {
        let starts_word = |at: usize| {
            at == moves_start || self.text[at] == b'*' || !self.text[at - 1].is_ascii_alphanumeric()
        };
        let end = (self.at.saturating_sub(1).max(moves_start)..=self.at)
            .filter(|&at| starts_word(at))
            .find_map(|at| Some(at + lexer::result(&self.text[at..])?.1));
        self.at = end.unwrap_or(self.at);
        end.is_some()
    }

    /// Comments and NAGs after the result, and the result said again, still belong to the game.
    fn trailer(&mut self) -> Result<(), Stop> {
        loop {
            self.blanks_and_comments()?;
            self.at += match (self.rest(), lexer::result(self.rest())) {
                (_, Some((_, len))) => len,
                ([b'$', nag @ ..], _) => {
                    1 + nag.iter().take_while(|byte| byte.is_ascii_digit()).count()
                }
                _ => return Ok(()),
            };
        }
    }

    fn blanks_and_comments(&mut self) -> Result<(), Stop> {
        while blank_len(self.rest()) > 0 || self.comment()? {
            self.at = self.text.len() - skip_blanks(self.rest()).len();
        }
        Ok(())
    }

    /// Steps past a comment, if one starts here.
    #[inline]
    fn comment(&mut self) -> Result<bool, Stop> {
        match self.rest() {
            [b'{', ..] => self.brace_comment()?,
            [b';', ..] => self.at += line_len(self.rest()),
            [b'%', ..] if starts_line(self.text, self.at) => self.at += line_len(self.rest()),
            _ => return Ok(false),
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
            let next_game = next_tag_line(&inside[..len]);
            self.at += 1 + next_game.unwrap_or(len);
            match (brace, next_game) {
                (None, _) => return Err(Stop::NoClosingBrace),
                (_, Some(_)) => return Err(Stop::NextGame),
                (_, None) => {}
            }
        }
    }
}
