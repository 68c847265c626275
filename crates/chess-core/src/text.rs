//! What the query and PGN readers share: blanks, line ends, and places in a file.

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

/// The length of the invisible character that `bytes` start with, or 0.
///
/// Besides ASCII space, these are what editors and web pages leave in files: no-break spaces (in
/// UTF-8 or Latin-1), the byte-order mark of a file joined to another, and DOS's end-of-file mark.
#[inline]
pub(crate) fn blank_len(bytes: &[u8]) -> usize {
    match bytes {
        [b' ' | b'\t'..=b'\r' | 0x1A | 0xA0, ..] => 1,
        [0xC2, 0xA0, ..] => 2,
        [0xE2, 0x80, 0x80..=0x8B | 0xAF, ..] | [0xEF, 0xBB, 0xBF, ..] => 3,
        _ => 0,
    }
}

/// `bytes` without the blanks they start with.
pub(crate) fn skip_blanks(mut bytes: &[u8]) -> &[u8] {
    while let len @ 1.. = blank_len(bytes) {
        bytes = &bytes[len..];
    }
    bytes
}

/// The length of the word that `bytes` start with: up to a blank, or a byte that `ends` it.
pub(crate) fn word_len(bytes: &[u8], ends: impl Fn(u8) -> bool) -> usize {
    // 0xA0 is a Latin-1 blank, but also the tail of UTF-8 letters such as à.
    let is_blank = |at: usize| {
        blank_len(&bytes[at..]) > 0 && (bytes[at] != 0xA0 || at == 0 || bytes[at - 1].is_ascii())
    };
    (0..bytes.len()).find(|&at| ends(bytes[at]) || is_blank(at)).unwrap_or(bytes.len())
}

/// The length of the first line, without its line end.
pub(crate) fn line_len(bytes: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len())
}

/// Offending text, cut short enough to quote in a message.
pub fn excerpt(bytes: &[u8]) -> String {
    const LONGEST: usize = 40;
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(4 * LONGEST + 1)]);
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.into_owned(),
    }
}

/// What follows a leading hyphen, or the dash that a word processor makes of one.
#[inline]
pub(crate) fn after_dash(bytes: &[u8]) -> Option<&[u8]> {
    match bytes {
        [b'-' | 0x96, rest @ ..] | [0xE2, 0x80, 0x90..=0x94, rest @ ..] => Some(rest),
        _ => None,
    }
}
