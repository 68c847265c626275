//! Where a tag pair starts and ends, sound or damaged.

use std::ops::Range;

use super::words::starts_line;
use crate::text::{every_byte, is_blank, line_len, mark_first_below, skip_chars};

/// A damaged tag is sought in no line longer than this.
const MAX_LINE_BYTES: usize = 1 << 10;

/// The parts of a sound tag pair, as offsets from its `[`.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    if text.starts_with(b"[") { usual_pair(text).or_else(|| any_pair(text)) } else { None }
}

/// The quick part of [`pair`]: a name of letters, one space, and a value with no quote in it.
#[inline]
fn usual_pair(text: &[u8]) -> Option<Pair> {
    let name = 1..1 + text[1..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    if name.is_empty() {
        return None;
    }
    let rest = text[name.end..].strip_prefix(b" \"")?;
    let (words, _) = rest.as_chunks();
    let value_len = words.iter().zip((0..).step_by(8)).find_map(|(&word, at)| {
        // The lowest mark is on the first quote or control code of these eight bytes.
        let word = u64::from_le_bytes(word);
        let marks = mark_first_below(word ^ every_byte(b'"'), 1) | mark_first_below(word, b' ');
        (marks != 0).then(|| at + marks.trailing_zeros() as usize / 8)
    })?;
    let value = name.end + 2..name.end + 2 + value_len;
    let is_closed = text[value.end..].starts_with(b"\"]") && text[value.end - 1] != b'\\';
    is_closed.then_some(Pair { name, len: value.end + 2, value })
}

#[inline(never)]
fn any_pair(text: &[u8]) -> Option<Pair> {
    let offset = |rest: &[u8]| text.len() - rest.len();
    let rest = skip_spaces(text.strip_prefix(b"[")?);
    let name_len = rest.iter().take_while(|&&byte| is_tag_name_byte(byte)).count();
    if name_len == 0 {
        return None;
    }
    let name = offset(rest)..offset(rest) + name_len;
    let value = skip_spaces(&rest[name_len..]).strip_prefix(b"\"")?;
    let mut found = None;
    let mut end = 0;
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
        let starts_with_name = text.first().is_some_and(u8::is_ascii_alphabetic);
        return if starts_with_name { tail_len(text) } else { None };
    }
    let line = &text[..line_len(text)];
    if line.len() > MAX_LINE_BYTES || line.trim_ascii_end().ends_with(b"]") {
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
    let start = &text[..text.len().min(MAX_LINE_BYTES)];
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_way_agrees_with_the_general_one() {
        const PIECES: [&str; 8] = ["", "seven 7", "é", "\\", "\"", "]", "\n", "\t"];
        for number in 0..8_usize.pow(5) {
            let value = [0, 3, 6, 9, 12].map(|shift| PIECES[number >> shift & 7]).concat();
            let text = format!("[Name \"{value}\"]\n\n1. e4 e5");
            let usual = usual_pair(text.as_bytes());
            assert!(usual.is_none() || usual == any_pair(text.as_bytes()), "{text}");
            assert!(usual.is_some() || value.contains(['\\', '"', '\n', '\t']), "{text}");
        }
    }
}
