//! Where a tag pair starts and ends, sound or damaged.

use std::ops::Range;

use super::lexer::starts_line;
use crate::text::{is_blank, line_len, skip_chars};

/// A damaged tag is sought in no line longer than this.
const LONGEST_LINE: usize = 1 << 10;

/// The parts of a sound tag pair, as offsets from its `[`.
#[derive(Clone, Debug)]
pub(super) struct Pair {
    pub(super) name: Range<usize>,
    pub(super) value: Range<usize>,
    pub(super) len: usize,
}

/// The `[Name "value"]` that `text` starts with, all on one line.
///
/// Real files leave quotes unescaped and end values with a lone backslash, so a value ends at the
/// first unescaped `"]`, or failing that at the last escaped one.
#[inline]
pub(super) fn pair(text: &[u8]) -> Option<Pair> {
    let offset = |rest: &[u8]| text.len() - rest.len();
    let rest = skip_spaces(text.strip_prefix(b"[")?);
    let name_len = rest.iter().take_while(|&&byte| is_tag_name_byte(byte)).count();
    let name = offset(rest)..offset(rest) + name_len;
    let value = skip_spaces(&rest[name_len..]).strip_prefix(b"\"").filter(|_| name_len > 0)?;
    let (mut found, mut end) = (None, 0);
    while let Some(skip) = memchr::memchr3(b'"', b'\n', b'\r', &value[end..])
        && let (inside, [b'"', rest @ ..]) = value.split_at(end + skip)
    {
        if let [b']', after @ ..] = skip_spaces(rest) {
            let value = offset(value)..offset(value) + inside.len();
            found = Some(Pair { name: name.clone(), value, len: offset(after) });
            if inside.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0 {
                break;
            }
        }
        end = inside.len() + 1;
    }
    found
}

/// The length of what `text` starts with, if that was meant for a tag but is no [`pair`]: it has
/// lost a quote or a bracket, or been broken over two lines.
pub(super) fn damaged_len(text: &[u8]) -> Option<usize> {
    if !text.starts_with(b"[") {
        return text
            .first()
            .filter(|first| first.is_ascii_alphabetic())
            .and_then(|_| tail_len(text));
    }
    let line = &text[..line_len(text)];
    if line.len() > LONGEST_LINE || line.trim_ascii_end().ends_with(b"]") {
        return Some(line.len());
    }
    let next_line = text[line.len()..].trim_ascii_start();
    Some(match (memchr::memchr(b']', line), tail_len(next_line)) {
        (Some(bracket), _) => bracket + 1,
        (None, Some(len)) => text.len() - next_line.len() + len,
        (None, None) => line.len(),
    })
}

/// The length of the first line, if it ends like a tag pair but has no `[`.
fn tail_len(text: &[u8]) -> Option<usize> {
    let start = &text[..text.len().min(LONGEST_LINE)];
    let line = start[..line_len(start)].trim_ascii_end();
    (line.ends_with(b"\"]") && !line.contains(&b'[')).then_some(line.len())
}

/// Where the next line that is a tag pair starts.
pub(super) fn next_tag_line(text: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'[', text)
        .find(|&at| at > 0 && starts_line(text, at) && pair(&text[at..]).is_some())
}

pub(super) fn is_tag_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'+' | b'#' | b'=' | b':' | b'.')
}

#[inline]
fn skip_spaces(mut text: &[u8]) -> &[u8] {
    while let [b' ', rest @ ..] = text {
        text = rest;
    }
    match text {
        [b'!'..=b'~', ..] => text,
        _ => skip_chars(text, |space| is_blank(space) && !matches!(space, '\n' | '\r')),
    }
}
