//! What the query and PGN readers share: characters, blanks, line ends, and places in a file.

use std::fmt;

/// A line and column in a text, both from 1. Columns count characters. Prints as `3:14`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The line. LF, CRLF and a lone CR each end one.
    pub line: u64,
    /// The column.
    pub column: u64,
}

impl Place {
    /// The start of a text.
    pub const START: Self = Self { line: 1, column: 1 };

    /// The place reached by reading `bytes` from here. They must not stop inside a CRLF.
    pub(crate) fn after(self, bytes: &[u8]) -> Self {
        let width = |text| String::from_utf8_lossy(text).chars().count() as u64;
        match memchr::memrchr2(b'\n', b'\r', bytes) {
            None => Self { line: self.line, column: self.column + width(bytes) },
            Some(last) => Self {
                line: self.line + line_ends(&bytes[..=last]),
                column: 1 + width(&bytes[last + 1..]),
            },
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.line, self.column)
    }
}

/// Counts the line ends in a text that finishes with one.
fn line_ends(bytes: &[u8]) -> u64 {
    // Summing bytes, in runs too short to overflow, lets the compiler use vector instructions.
    let runs = bytes.chunks(128).zip(bytes[1..].chunks(128));
    let in_run = |(run, following): (&[u8], &[u8])| {
        let ends = run.iter().zip(following).map(|(&byte, &next)| {
            u8::from(byte == b'\n') | u8::from(byte == b'\r') & u8::from(next != b'\n')
        });
        u64::from(ends.fold(0, u8::wrapping_add))
    };
    1 + runs.map(in_run).sum::<u64>()
}

/// The character that `bytes` start with, and what follows it.
///
/// A file is cut into games before they are decoded, so a byte may not be UTF-8. It is then U+FFFD.
#[inline]
pub(crate) fn split_char(bytes: &[u8]) -> Option<(char, &[u8])> {
    match bytes {
        [byte, rest @ ..] if byte.is_ascii() => Some((char::from(*byte), rest)),
        _ => split_wide_char(bytes),
    }
}

#[cold]
fn split_wide_char(bytes: &[u8]) -> Option<(char, &[u8])> {
    let chunk = bytes[..bytes.len().min(4)].utf8_chunks().next()?;
    Some(match chunk.valid().chars().next() {
        Some(character) => (character, &bytes[character.len_utf8()..]),
        None => (char::REPLACEMENT_CHARACTER, &bytes[1..]),
    })
}

/// What follows the first character, if that is `wanted`.
#[inline]
pub(crate) fn after_char(bytes: &[u8], wanted: impl Fn(char) -> bool) -> Option<&[u8]> {
    split_char(bytes).filter(|&(character, _)| wanted(character)).map(|(_, rest)| rest)
}

/// `bytes` without the `unwanted` characters they start with.
#[inline]
pub(crate) fn skip_chars(mut bytes: &[u8], unwanted: impl Fn(char) -> bool) -> &[u8] {
    while let Some(rest) = after_char(bytes, &unwanted) {
        bytes = rest;
    }
    bytes
}

/// White space, and the invisible characters that editors and web pages leave in files: spaces of
/// no width, and DOS's end-of-file mark.
#[inline]
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{1A}' | '\u{200B}' | '\u{FEFF}')
}

/// `bytes` without the blanks they start with.
#[inline]
pub(crate) fn skip_blanks(bytes: &[u8]) -> &[u8] {
    match bytes.trim_ascii_start() {
        rest @ [b'!'..=b'~', ..] => rest,
        rest => skip_chars(rest, is_blank),
    }
}

/// The length of the blanks that `bytes` start with.
#[inline]
pub(crate) fn blanks_len(bytes: &[u8]) -> usize {
    bytes.len() - skip_blanks(bytes).len()
}

/// The length of the word that `bytes` start with: up to a blank, or an ASCII byte that `ends` it.
pub(crate) fn word_len(bytes: &[u8], ends: impl Fn(u8) -> bool) -> usize {
    let goes_on = |character| !is_blank(character) && !u8::try_from(character).is_ok_and(&ends);
    bytes.len() - skip_chars(bytes, goes_on).len()
}

/// The length of the first line, without its line end.
pub(crate) fn line_len(bytes: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len())
}

/// Offending text, cut short enough to quote in a message.
pub fn excerpt(bytes: &[u8]) -> String {
    const MAX_CHARACTERS: usize = 40;
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(4 * MAX_CHARACTERS + 1)]);
    match text.char_indices().nth(MAX_CHARACTERS) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.into_owned(),
    }
}

/// What follows a leading hyphen, or the dash that a word processor makes of one.
#[inline]
pub(crate) fn after_dash(bytes: &[u8]) -> Option<&[u8]> {
    after_char(bytes, |character| matches!(character, '-' | '\u{2010}'..='\u{2014}' | '\u{2212}'))
}

/// A `u64` with `byte` in each of its eight places.
#[inline]
pub(crate) const fn every_byte(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// Tests eight `bytes` at once. The lowest bit set in the result is in the first of them that is
/// below `limit`, and no bit is set if none is.
#[inline]
pub(crate) const fn mark_first_below(bytes: u64, limit: u8) -> u64 {
    // The subtraction sets the top bit of such a byte, and only later bytes feel its borrow.
    bytes.wrapping_sub(every_byte(limit)) & !bytes & every_byte(0x80)
}
