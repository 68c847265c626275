//! A game's tag pairs.

use std::collections::HashMap;

use super::lexer::{self, is_tag_name_byte};
use crate::GameResult;

/// Tag pairs, in the order they were first set. Each name occurs once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// The value of the tag `name`.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|&(known, _)| known == name).map(|(_, value)| value)
    }

    /// Adds a tag, or replaces its value. Any value is safe to write out.
    ///
    /// # Panics
    ///
    /// If `name` is not a PGN symbol, such as `WhiteElo`.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        assert!(Self::is_name(name), "`{name}` is no tag name");
        match self.0.iter_mut().find(|(known, _)| known == name) {
            Some((_, known)) => *known = value.into(),
            None => self.0.push((name.to_owned(), value.into())),
        }
    }

    /// Whether a tag may be called `name`.
    pub fn is_name(name: &str) -> bool {
        !name.is_empty() && name.bytes().all(is_tag_name_byte)
    }

    /// Removes the tag `name`, if it is there.
    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(known, _)| known != name);
    }

    /// The names and values, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// What the Result tag says; unfinished if it is missing or unreadable.
    pub fn result(&self) -> GameResult {
        let parsed = self.get("Result").and_then(|value| lexer::result(value.trim().as_bytes()));
        parsed.map_or(GameResult::Unfinished, |(result, _)| result)
    }

    /// Collects tags as a file has them: with escapes, and where the last of one name wins.
    pub(super) fn from_escaped<S: AsRef<str>>(pairs: impl Iterator<Item = (S, S)>) -> Self {
        let mut tags: Vec<(String, String)> = pairs
            .map(|(name, value)| (name.as_ref().to_owned(), unescape(value.as_ref())))
            .collect();
        let last: HashMap<&str, usize> =
            tags.iter().enumerate().map(|(index, (name, _))| (name.as_str(), index)).collect();
        if last.len() < tags.len() {
            let is_last: Vec<bool> =
                (0..tags.len()).map(|index| last[tags[index].0.as_str()] == index).collect();
            let mut is_last = is_last.into_iter();
            tags.retain(|_| is_last.next() == Some(true));
        }
        Self(tags)
    }
}

/// Only `\"` and `\\` are escapes. Any other backslash, as in a Windows path, is itself.
fn unescape(value: &str) -> String {
    let mut text = String::with_capacity(value.len());
    let mut characters = value.chars().peekable();
    while let Some(character) = characters.next() {
        let escaped = characters.next_if(|next| character == '\\' && matches!(next, '"' | '\\'));
        text.push(escaped.unwrap_or(character));
    }
    text
}
