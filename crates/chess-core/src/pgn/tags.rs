//! A game's tag pairs.

use super::tag_syntax::is_tag_name_byte;
use super::{TagPair, result};
use crate::GameResult;

/// Tag pairs, in the order they were first set. Each name occurs once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// The value of the tag `name`.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|&(known, _)| known == name).map(|(_, value)| value)
    }

    /// The value of the tag `name`, unless that is PGN's way to say "unknown".
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).map(str::trim).filter(|value| !matches!(*value, "" | "?" | "-"))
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
        self.get("Result").and_then(result::of_tag).unwrap_or(GameResult::Unfinished)
    }

    /// Collects tags as a file has them, where the last of one name wins. Each different value that
    /// loses goes to `overridden`, after its name.
    pub(super) fn from_pairs<'a>(
        pairs: impl Iterator<Item = TagPair<'a>>,
        mut overridden: impl FnMut(&str, &str),
    ) -> Self {
        let mut tags = Self::default();
        for pair in pairs {
            let value = pair.value().into_owned();
            if let Some(index) = tags.0.iter().position(|(name, _)| name == pair.name) {
                let (name, earlier) = tags.0.remove(index);
                if earlier != value {
                    overridden(&name, &earlier);
                }
            }
            tags.0.push((pair.name.to_owned(), value));
        }
        tags
    }
}
