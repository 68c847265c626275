//! The tokens of one game. PGN's syntax is ASCII, so this works on bytes in any encoding.

use crate::notation::{Sign, WrittenMove, are_signs, leading_sign};
use crate::text::{after_dash, blank_len, line_len, word_len};
use crate::{Color, GameResult};

#[derive(Clone, Copy, Debug)]
pub(super) enum Token<'a> {
    Tag(RawTag<'a>),
    Move(WrittenMove),
    /// A move number with its dots.
    Number(u32),
    /// Digits alone: a move number, or a slip.
    BareNumber(u32),
    Sign(Sign),
    Comment(&'a [u8]),
    OpenVariation,
    CloseVariation,
    Result(GameResult),
    MalformedTag,
    UnclosedComment,
    Unknown,
}

/// A tag pair, still undecoded and with its escapes.
#[derive(Clone, Copy, Debug)]
pub(super) struct RawTag<'a> {
    pub(super) name: &'a [u8],
    pub(super) value: &'a [u8],
}

/// Yields tokens, and passes over blanks, dots and `%` lines.
#[derive(Clone, Debug)]
pub(super) struct Lexer<'a> {
    text: &'a [u8],
    /// The text from the start of the last token on.
    token: &'a [u8],
    rest: &'a [u8],
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self { text, token: text, rest: text }
    }

    /// Where the last token starts.
    #[inline]
    pub(super) fn offset(&self) -> usize {
        self.text.len() - self.token.len()
    }

    #[inline]
    pub(super) fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    /// The last token as written.
    pub(super) fn spelling(&self) -> &'a [u8] {
        &self.token[..self.token.len() - self.rest.len()]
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
        (self.token, self.rest) = (rest, &rest[plain.map_or(0, |(_, len)| len)..]);
        plain.map(|(written, _)| written)
    }

    /// Reads whatever is not a plain move: a token, or `None` for filler, with its length.
    fn read_other(&self) -> (Option<Token<'a>>, usize) {
        let rest = self.rest;
        let (token, len) = match rest {
            [b'{', inside @ ..] => match memchr::memchr(b'}', inside) {
                Some(len) => (Token::Comment(&inside[..len]), len + 2),
                None => (Token::UnclosedComment, rest.len()),
            },
            [b';', inside @ ..] => (Token::Comment(&inside[..line_len(inside)]), line_len(rest)),
            [b'[', ..] => match tag(rest) {
                Some((tag, len)) => (Token::Tag(tag), len),
                None => (Token::MalformedTag, line_len(rest)),
            },
            [b'(', ..] => (Token::OpenVariation, 1),
            [b')', ..] => (Token::CloseVariation, 1),
            [b'%', ..] if starts_line(self.text, self.offset()) => return (None, line_len(rest)),
            _ => match blank_len(rest).max(ellipsis_len(rest)) {
                0 => move_number(rest).unwrap_or_else(|| word(rest)),
                len => return (None, len),
            },
        };
        (Some(token), len)
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            if let Some(written) = self.next_plain_move(None) {
                return Some(Token::Move(written));
            }
            self.rest.first()?;
            let (token, len) = self.read_other();
            self.rest = &self.rest[len..];
            if token.is_some() {
                return token;
            }
        }
    }
}

fn is_delimiter(byte: u8) -> bool {
    matches!(byte, b'{' | b'}' | b'(' | b')' | b'[' | b']' | b';' | b'$' | b'*')
}

fn ends_word(rest: &[u8]) -> bool {
    rest.first().is_none_or(|&byte| is_delimiter(byte)) || blank_len(rest) > 0
}

pub(super) fn starts_line(text: &[u8], offset: usize) -> bool {
    matches!(text[..offset], [] | [.., b'\n' | b'\r'])
}

/// The length of `…`, in UTF-8 or Windows-1252.
fn ellipsis_len(text: &[u8]) -> usize {
    match text {
        [0xE2, 0x80, 0xA6, ..] => 3,
        [0x85, ..] => 1,
        _ => 0,
    }
}

/// The digits of `12.`, `12…` or `12`. None starts with 0, as `0-0` and the pass `0000` do.
fn move_number(text: &[u8]) -> Option<(Token<'_>, usize)> {
    let (digits, rest) =
        text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let number =
        str::from_utf8(digits).ok().filter(|digits| !digits.starts_with('0'))?.parse().ok()?;
    if rest.starts_with(b".") || ellipsis_len(rest) > 0 {
        Some((Token::Number(number), digits.len()))
    } else {
        ends_word(rest).then_some((Token::BareNumber(number), digits.len()))
    }
}

/// A result, NAG, sign or move. A word is taken whole or not at all: `Sf3` is never `f3`.
fn word(text: &[u8]) -> (Token<'_>, usize) {
    if let Some((result, len)) = result(text) {
        return (Token::Result(result), len);
    }
    let word = match text {
        [b'$', digits @ ..] => &text[..=word_len(digits, is_delimiter)],
        _ => &text[..word_len(text, is_delimiter).max(1)],
    };
    if let [b'$', digits @ ..] = word
        && let Ok(Ok(nag)) = str::from_utf8(digits).map(str::parse)
    {
        (Token::Sign(Sign::Nag(nag)), word.len())
    } else if let Some((written, signs)) = WrittenMove::parse_prefix(word)
        && are_signs(signs)
        && word != b"--+"
    {
        (Token::Move(written), word.len() - signs.len())
    } else if let Some((sign, len)) = leading_sign(word).filter(|_| are_signs(word)) {
        (Token::Sign(sign), len)
    } else {
        (Token::Unknown, word.len())
    }
}

/// The result that `text` starts with, and its length.
pub(super) fn result(text: &[u8]) -> Option<(GameResult, usize)> {
    /// One player's score, in half points.
    fn score(text: &[u8]) -> Option<(u8, &[u8])> {
        match text {
            // ½ in UTF-8 and Latin-1.
            [b'1', b'/', b'2', rest @ ..] | [0xC2, 0xBD, rest @ ..] | [0xBD, rest @ ..] => {
                Some((1, rest))
            }
            [b'1', rest @ ..] => Some((2, rest)),
            [b'0', rest @ ..] => Some((0, rest)),
            _ => None,
        }
    }
    if text.starts_with(b"*") {
        return Some((GameResult::Unfinished, 1));
    }
    let (white, rest) = score(text)?;
    let (result, rest) = match (white, after_dash(rest).and_then(score)) {
        (2, Some((0, rest))) => (GameResult::Win(Color::White), rest),
        (0, Some((2, rest))) => (GameResult::Win(Color::Black), rest),
        (1, Some((1, rest))) => (GameResult::Draw, rest),
        (1, None) => (GameResult::Draw, rest),
        _ => return None,
    };
    ends_word(rest).then_some((result, text.len() - rest.len()))
}

/// The `[Name "value"]` that `text` starts with, all on one line, and its length.
///
/// Real files leave quotes unescaped and end values with a lone backslash, so a value ends at the
/// first unescaped `"]`, or failing that at the last escaped one.
pub(super) fn tag(text: &[u8]) -> Option<(RawTag<'_>, usize)> {
    let rest = skip_spaces(text.strip_prefix(b"[")?);
    let (name, rest) =
        rest.split_at(rest.iter().take_while(|&&byte| is_tag_name_byte(byte)).count());
    let value = skip_spaces(rest).strip_prefix(b"\"").filter(|_| !name.is_empty())?;
    let (mut found, mut end) = (None, 0);
    while let Some(skip) = memchr::memchr3(b'"', b'\n', b'\r', &value[end..])
        && let (inside, [b'"', rest @ ..]) = value.split_at(end + skip)
    {
        if let [b']', after @ ..] = skip_spaces(rest) {
            found = Some((RawTag { name, value: inside }, text.len() - after.len()));
            if inside.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0 {
                break;
            }
        }
        end = inside.len() + 1;
    }
    found
}

pub(super) fn is_tag_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'+' | b'#' | b'=' | b':' | b'.')
}

#[inline]
fn skip_spaces(mut text: &[u8]) -> &[u8] {
    while let [b' ' | b'\t', rest @ ..] | [0xC2, 0xA0, rest @ ..] = text {
        text = rest;
    }
    text
}
