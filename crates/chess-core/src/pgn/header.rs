//! The part of a game before its moves: tags, and any comments among them.

use std::borrow::Cow;

use super::lexer::{Lexer, Token};
use super::tag_syntax::{self, is_tag_name_byte};
use super::words::escape_len;
use crate::text::blanks_len;

/// A tag as it stands in a game's text.
#[derive(Clone, Copy, Debug)]
pub struct TagPair<'a> {
    /// Its name, such as `White`.
    pub name: &'a str,
    /// It had lost a quote or a bracket, and this is what could be made of it.
    pub is_damaged: bool,
    escaped_value: &'a str,
}

impl<'a> TagPair<'a> {
    /// Its value. Only `\"` and `\\` are escapes. Any other backslash, as in a Windows path, is itself.
    pub fn value(&self) -> Cow<'a, str> {
        let value = self.escaped_value;
        if self.is_damaged && value.contains(['\n', '\r']) {
            return value.split_whitespace().collect::<Vec<_>>().join(" ").into();
        }
        if !value.contains('\\') {
            return value.into();
        }
        let mut text = String::with_capacity(value.len());
        let mut characters = value.chars().peekable();
        while let Some(character) = characters.next() {
            let escaped =
                characters.next_if(|next| character == '\\' && matches!(next, '"' | '\\'));
            text.push(escaped.unwrap_or(character));
        }
        text.into()
    }

    /// The name and value in a damaged tag, if it has both.
    fn salvage(text: &'a str) -> Option<Self> {
        const QUOTES: [char; 9] = ['"', '\'', '“', '”', '„', '‘', '’', '«', '»'];
        let inside = text.trim_start_matches('[').trim();
        let inside = inside.strip_suffix(']').unwrap_or(inside);
        let (name, value) =
            inside.split_at(inside.bytes().take_while(|&byte| is_tag_name_byte(byte)).count());
        let value = value.trim();
        let is_tag = name.starts_with(|first: char| first.is_ascii_uppercase())
            && (value.starts_with(QUOTES) || text.starts_with('[') && !value.is_empty());
        let value = value.strip_prefix(QUOTES).unwrap_or(value);
        let escaped_value = value.strip_suffix(QUOTES).unwrap_or(value);
        is_tag.then_some(Self { name, is_damaged: true, escaped_value })
    }
}

/// One thing in a header.
#[derive(Clone, Copy, Debug)]
pub(super) enum Item<'a> {
    Tag(TagPair<'a>),
    /// A tag that is damaged beyond reading.
    Unreadable,
    /// The inside of a comment.
    Comment(&'a str),
}

impl Item<'_> {
    pub(super) fn is_damaged(self) -> bool {
        matches!(self, Self::Unreadable | Self::Tag(TagPair { is_damaged: true, .. }))
    }
}

/// Yields each item of a header with its offset.
#[derive(Clone, Debug)]
pub(super) struct Header<'a> {
    text: &'a str,
    /// Where the last item ends.
    pub(super) end: usize,
}

impl<'a> Header<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, end: 0 }
    }

    /// The damaged tag or the comment at `start`, with its length.
    #[inline(never)]
    fn read_unusual(&self, start: usize) -> Option<(Item<'a>, usize)> {
        let rest = &self.text[start..];
        if let Some(len) = tag_syntax::damaged_len(rest.as_bytes()) {
            return Some((TagPair::salvage(&rest[..len]).map_or(Item::Unreadable, Item::Tag), len));
        }
        let mut lexer = Lexer::new(rest.as_bytes());
        if !rest.starts_with(['{', ';']) || !matches!(lexer.next(), Some(Token::Comment)) {
            return None;
        }
        Some((Item::Comment(&rest[lexer.comment()]), lexer.span().end))
    }
}

impl<'a> Iterator for Header<'a> {
    type Item = (usize, Item<'a>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let bytes = self.text.as_bytes();
        let mut start = self.end + blanks_len(&bytes[self.end..]);
        while let Some(len) = escape_len(bytes, start) {
            start += len + blanks_len(&bytes[start + len..]);
        }
        let rest = &self.text[start..];
        let (item, len) = match tag_syntax::pair(rest.as_bytes()) {
            Some(pair) => {
                let name = &rest[pair.name];
                let escaped_value = &rest[pair.value];
                (Item::Tag(TagPair { name, is_damaged: false, escaped_value }), pair.len)
            }
            None => self.read_unusual(start)?,
        };
        self.end = start + len;
        Some((start, item))
    }
}
