//! Where the words and lines of PGN start and end.

use crate::text::{after_char, is_blank, line_len};

/// Whether `byte` ends a word with no blank before it.
pub(super) fn is_delimiter(byte: u8) -> bool {
    matches!(byte, b'{' | b'}' | b'(' | b')' | b'[' | b']' | b';' | b'$' | b'*' | b',')
}

/// Whether a word is whole if `rest` follows it.
pub(super) fn ends_word(rest: &[u8]) -> bool {
    rest.first().is_none_or(|&byte| is_delimiter(byte)) || after_char(rest, is_blank).is_some()
}

pub(super) fn starts_line(text: &[u8], offset: usize) -> bool {
    matches!(text[..offset], [] | [.., b'\n' | b'\r'])
}

/// The length of the line at `offset`, if it starts with the `%` that tells readers to ignore it.
#[inline]
pub(super) fn escape_len(text: &[u8], offset: usize) -> Option<usize> {
    (text.get(offset) == Some(&b'%') && starts_line(text, offset))
        .then(|| line_len(&text[offset..]))
}
