//! The tokens of a game's moves.

use std::ops::Range;

use super::result;
use super::words::{ends_word, escape_len, is_delimiter, starts_line};
use crate::notation::{NOVELTY, Sign, WrittenMove, are_signs, leading_sign};
use crate::text::{after_char, is_blank, line_len, skip_blanks, word_len};
use crate::{GameResult, Position};

/// A token holds no text: the [`Lexer`] knows where the last one is.
#[derive(Clone, Copy, Debug)]
pub(super) enum Token {
    Move(WrittenMove),
    /// A move number with its dots.
    Number(u32),
    /// Digits alone: a move number, or a slip.
    BareNumber(u32),
    Sign(Sign),
    Comment,
    OpenVariation,
    CloseVariation,
    Result(GameResult),
    UnclosedComment,
    StrayBrace,
    Unknown,
}

/// Yields tokens, and passes over blanks, dots, commas and `%` lines.
#[derive(Clone, Debug)]
pub(super) struct Lexer<'a> {
    text: &'a [u8],
    /// The text from the start of the last token on.
    token: &'a [u8],
    rest: &'a [u8],
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self::starting_at(text, 0)
    }

    pub(super) fn starting_at(text: &'a [u8], offset: usize) -> Self {
        Self { text, token: &text[offset..], rest: &text[offset..] }
    }

    /// Where the last token starts.
    #[inline]
    pub(super) fn offset(&self) -> usize {
        self.text.len() - self.token.len()
    }

    /// Where the last token starts and ends.
    pub(super) fn span(&self) -> Range<usize> {
        self.offset()..self.text.len() - self.rest.len()
    }

    /// Where the inside of the last token is, which was a comment.
    pub(super) fn comment(&self) -> Range<usize> {
        self.offset() + 1..self.span().end - usize::from(self.token.starts_with(b"{"))
    }

    #[inline]
    pub(super) fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    /// The last token as written.
    pub(super) fn spelling(&self) -> &'a [u8] {
        &self.text[self.span()]
    }

    /// The next token if it is a plain move, with nothing before it but spaces, line ends and the
    /// `expected` move number. Otherwise the token is left for [`next`](Iterator::next).
    #[inline(always)]
    pub(super) fn next_plain_move(&mut self, expected: Option<u32>) -> Option<WrittenMove> {
        let is_expected = |tens: u8, ones: u8| {
            Some(u32::from(tens - b'0') * 10 + u32::from(ones - b'0')) == expected
        };
        let mut rest = self.rest;
        while rest.first().is_some_and(|&byte| byte < b'A') {
            rest = match *rest {
                [b' ' | b'\n' | b'\r' | b'.', ..] => &rest[1..],
                [ones @ b'1'..=b'9', b'.', ..] if is_expected(b'0', ones) => &rest[2..],
                [tens @ b'1'..=b'9', ones @ b'0'..=b'9', b'.', ..] if is_expected(tens, ones) => {
                    &rest[3..]
                }
                _ => break,
            };
        }
        let plain = WrittenMove::parse_plain(rest);
        self.token = rest;
        self.rest = &rest[plain.map_or(0, |(_, len)| len)..];
        plain.map(|(written, _)| written)
    }

    /// The next token, where the game settles the two that can be read in two ways. A last `0-0`
    /// is the result if the game `allows_double_forfeit`. And an `N` is no novelty where it could
    /// be the knight of `N f3`, since the pawn's move would be played in its place.
    pub(super) fn next_in(
        &mut self,
        position: &Position,
        allows_double_forfeit: bool,
    ) -> Option<Token> {
        let token = self.next()?;
        if allows_double_forfeit && let Some(len) = result::double_forfeit_len(self.token) {
            let mut ahead = Self::starting_at(self.text, self.offset() + len);
            if !self.follows_number() && ahead.all(|token| matches!(token, Token::Comment)) {
                self.rest = &self.token[len..];
                return Some(Token::Result(GameResult::DoubleForfeit));
            }
        }
        if matches!(token, Token::Sign(Sign::Nag(NOVELTY))) && self.spelling() == b"N" {
            let next = skip_blanks(self.rest);
            let joined = format!("N{}", next[..word_len(next, is_delimiter)].escape_ascii());
            let stands_alone =
                self.text[..self.offset()].last().is_none_or(u8::is_ascii_whitespace);
            if self.follows_number() || stands_alone && position.read_move(&joined).is_ok() {
                return Some(Token::Unknown);
            }
        }
        Some(token)
    }

    /// Whether a move number comes just before the last token.
    fn follows_number(&self) -> bool {
        let before = self.text[..self.offset()].trim_ascii_end();
        // The digits must not end a square, a NAG or a result.
        let mut backwards = before.iter().rev().skip_while(|&&byte| byte == b'.').peekable();
        backwards.peek().is_some_and(|byte| byte.is_ascii_digit())
            && !backwards
                .find(|byte| !byte.is_ascii_digit())
                .is_some_and(|&byte| byte.is_ascii_alphabetic() || matches!(byte, b'$' | b'-'))
    }

    /// Passes over the rest of a variation unread, and says whether it has a `)`. That is then the
    /// last token.
    pub(super) fn skip_variation(&mut self) -> bool {
        let mut at = self.span().end;
        let mut depth = 0_usize;
        while let Some(byte) = self.text.get(at) {
            let rest = &self.text[at..];
            match byte {
                b')' if depth == 0 => {
                    self.token = rest;
                    self.rest = &rest[1..];
                    return true;
                }
                b')' => depth -= 1,
                b'(' => depth += 1,
                b'{' => at += memchr::memchr(b'}', rest).unwrap_or(rest.len()),
                b';' | b'[' => at += line_len(rest),
                b'%' => at += escape_len(self.text, at).unwrap_or(0),
                _ => {}
            }
            at += 1;
        }
        false
    }

    /// Reads whatever is not a plain move: a token, or `None` for filler, with its length.
    fn read_other(&self) -> (Option<Token>, usize) {
        let rest = self.rest;
        let (token, len) = match rest[0] {
            b'{' => match memchr::memchr(b'}', rest) {
                Some(brace) => (Token::Comment, brace + 1),
                None => (Token::UnclosedComment, rest.len()),
            },
            b';' => (Token::Comment, line_len(rest)),
            b'[' => (Token::Unknown, line_len(rest)),
            b'}' => (Token::StrayBrace, 1),
            b'(' => (Token::OpenVariation, 1),
            b')' => (Token::CloseVariation, 1),
            b'%' if starts_line(self.text, self.offset()) => return (None, line_len(rest)),
            _ => match after_char(rest, is_filler) {
                Some(after) => return (None, rest.len() - after.len()),
                None => word(rest),
            },
        };
        (Some(token), len)
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        loop {
            if let Some(written) = self.next_plain_move(None) {
                return Some(Token::Move(written));
            }
            if self.is_at_end() {
                return None;
            }
            let (token, len) = self.read_other();
            self.rest = &self.rest[len..];
            if token.is_some() {
                return token;
            }
        }
    }
}

fn is_filler(character: char) -> bool {
    is_blank(character) || matches!(character, ',' | '…')
}

/// The number that `text` starts with, and what follows it.
fn number<Number: std::str::FromStr>(text: &[u8]) -> Option<(Number, &[u8])> {
    let (digits, rest) =
        text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    Some((str::from_utf8(digits).ok()?.parse().ok()?, rest))
}

/// The digits of `12.`, `12…` or `12`. `00` castles and `0000` passes.
fn move_number(text: &[u8]) -> Option<(Token, usize)> {
    if text.starts_with(b"00") {
        return None;
    }
    let (number, rest) = number(text)?;
    let len = text.len() - rest.len();
    if after_char(rest, |dot| matches!(dot, '.' | '…')).is_some() {
        Some((Token::Number(number), len))
    } else {
        ends_word(rest).then_some((Token::BareNumber(number), len))
    }
}

/// A result, number, NAG, sign or move. A word is taken whole or not at all: `Sf3` is never `f3`.
fn word(text: &[u8]) -> (Token, usize) {
    if let Some((result, len)) = result::leading(text) {
        return (Token::Result(result), len);
    }
    if let Some(number) = move_number(text) {
        return number;
    }
    let whole = match text {
        [b'$', digits @ ..] => &text[..=word_len(digits, is_delimiter)],
        _ => &text[..word_len(text, is_delimiter).max(1)],
    };
    // A result may be joined to the last move, as in `Qxf7#1-0`.
    let before_result = || {
        let mut starts = (1..whole.len()).rev().take("1/2-1/2".len());
        let start = starts.rfind(|&start| result::leading(&text[start..]).is_some())?;
        annotated_word(&whole[..start])
    };
    annotated_word(whole).or_else(before_result).unwrap_or((Token::Unknown, whole.len()))
}

/// The move, NAG or sign that `word` starts with, if only signs follow it.
fn annotated_word(word: &[u8]) -> Option<(Token, usize)> {
    let (token, signs) = if let [b'$', digits @ ..] = word {
        number(digits).map(|(nag, signs)| (Token::Sign(Sign::Nag(nag)), signs))?
    } else if let Some((written, signs)) = WrittenMove::parse_prefix(word)
        && word != b"--+"
    {
        (Token::Move(written), signs)
    } else {
        leading_sign(word).map(|(sign, len)| (Token::Sign(sign), &word[len..]))?
    };
    are_signs(signs).then_some((token, word.len() - signs.len()))
}
