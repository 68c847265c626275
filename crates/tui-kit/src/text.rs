//! Fitting text into columns.

use std::borrow::Cow;

use cli_support::text::{is_printable, printable};
use textwrap::WordSplitter;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::Charset;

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

/// `text` with a space for each line break or other blank, and without what cannot be printed.
pub fn on_one_line(text: &str) -> String {
    text.chars()
        .map(|character| if character.is_whitespace() { ' ' } else { character })
        .filter(|&character| is_printable(character))
        .collect()
}

/// Printable `text` as lines of at most `columns`, broken at spaces where it has any.
pub fn wrap(text: &str, columns: usize) -> Vec<&str> {
    let options = textwrap::Options::new(columns).word_splitter(WordSplitter::NoHyphenation);
    let lines = textwrap::wrap(text.trim(), options).into_iter().map(|line| match line {
        Cow::Borrowed(line) => line,
        Cow::Owned(_) => unreachable!("only an indent or an added hyphen makes a copy"),
    });
    lines.filter(|line| !line.is_empty()).collect()
}

/// The longest start of `text` that fits in `columns` and splits no character.
pub(crate) fn prefix(text: &str, columns: usize) -> &str {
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
        assert_eq!(wrap("1. O-O-O", 6), ["1.", "O-O-O"]);
        assert!(wrap(" ", 5).is_empty());
        assert_eq!(wrap("蛇蛇", 0), ["蛇", "蛇"]);
    }
}
