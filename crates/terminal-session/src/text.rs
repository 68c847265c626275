//! Making other people's text harmless, and fitting text into columns.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::Charset;

/// `text` with everything that would steer a terminal written out as an escape.
///
/// ```
/// assert_eq!(terminal_session::text::printable("é\u{1b}[2J\n"), r"é\u{1b}[2J\n");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    escape(text, is_printable, |character| character.escape_default().collect())
}

/// `json` with the same meaning, and with escapes for the control codes that JSON allows bare.
///
/// ```
/// assert_eq!(terminal_session::text::printable_json("[\n\"\u{9b}\"]"), "[\n\"\\u009b\"]");
/// ```
pub fn printable_json(json: &str) -> Cow<'_, str> {
    let stays = |character| is_printable(character) || character == '\n';
    escape(json, stays, |character| format!("\\u{:04x}", u32::from(character)))
}

fn escape(text: &str, stays: impl Fn(char) -> bool, spell: fn(char) -> String) -> Cow<'_, str> {
    if text.chars().all(&stays) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if stays(character) {
            shown.push(character);
        } else {
            shown.push_str(&spell(character));
        }
    }
    Cow::Owned(shown)
}

/// Whether `character` is not a control code, a line separator or a change of writing direction.
pub(crate) fn is_printable(character: char) -> bool {
    !character.is_control()
        && !matches!(
            character,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
        )
}

/// How many columns printable `text` takes.
pub fn width(text: &str) -> usize {
    text.graphemes(true).map(UnicodeWidthStr::width).sum()
}

/// `text` if it fits in `columns`; otherwise its start and an ellipsis.
pub fn truncate(text: &str, columns: usize, charset: Charset) -> Cow<'_, str> {
    if prefix(text, columns).len() == text.len() {
        return Cow::Borrowed(text);
    }
    let ellipsis = prefix(charset.pick("…", ".."), columns);
    Cow::Owned([prefix(text, columns - width(ellipsis)), ellipsis].concat())
}

/// `text` followed by enough spaces to take at least `columns`.
pub fn pad(text: &str, columns: usize) -> String {
    [text, &" ".repeat(columns.saturating_sub(width(text)))].concat()
}

/// Any `text` as exactly `columns` of harmless text: [`printable`], [`truncate`] and [`pad`].
pub fn fit(text: &str, columns: usize, charset: Charset) -> String {
    pad(&truncate(&printable(text), columns, charset), columns)
}

/// Printable `text` as lines of at most `columns`, broken at spaces where it has any.
pub fn wrap(text: &str, columns: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut rest = text.trim();
    while let Some(first) = rest.graphemes(true).next() {
        let mut end = prefix(rest, columns).len().max(first.len());
        if end < rest.len() && !rest[end..].starts_with(' ') {
            end = rest[..end].rfind(' ').unwrap_or(end);
        }
        lines.push(rest[..end].trim_end());
        rest = rest[end..].trim_start();
    }
    lines
}

/// The longest start of `text` that fits in `columns` and splits no character.
fn prefix(text: &str, columns: usize) -> &str {
    let mut used = 0;
    let overflow = text.grapheme_indices(true).find(|(_, grapheme)| {
        used += grapheme.width();
        used > columns
    });
    overflow.map_or(text, |(end, _)| &text[..end])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_and_overrides_become_visible() {
        assert_eq!(printable("a\u{202e}b\u{9b}\t\u{7f}"), r"a\u{202e}b\u{9b}\t\u{7f}");
        assert!(matches!(printable("Zoë \"蛇\" \\"), Cow::Borrowed(_)));
    }

    #[test]
    fn fitting_counts_columns_and_keeps_characters_whole() {
        assert_eq!(fit("蛇使い", 6, Charset::Unicode), "蛇使い");
        assert_eq!(fit("蛇使い", 4, Charset::Unicode), "蛇… ");
        assert_eq!(fit("Zoe\u{308}", 4, Charset::Unicode), "Zoe\u{308} ");
        assert_eq!(fit("abcdef", 5, Charset::Ascii), "abc..");
        assert_eq!(fit("abcdef", 1, Charset::Ascii), ".");
        assert_eq!(fit("abcdef", 0, Charset::Unicode), "");
    }

    #[test]
    fn wrapping_prefers_spaces_and_always_advances() {
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("a /long/path", 5), ["a", "/long", "/path"]);
        assert_eq!(wrap("蛇蛇", 0), ["蛇", "蛇"]);
    }
}
