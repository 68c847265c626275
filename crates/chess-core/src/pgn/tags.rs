//! A game's tag pairs.

use super::tag_syntax::is_tag_name_byte;
use super::{TagPair, result};
use crate::GameResult;

/// Few games have more, so few lists are copied as they grow.
const USUAL_TAGS: usize = 20;

/// Tag pairs, in the order they were first set. A file may repeat a name, and then the last counts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags {
    pairs: Vec<(String, String)>,
    /// The result after the moves, where a file has one that is not that of its Result tag.
    other_result: Option<GameResult>,
}

impl Tags {
    /// The value of the tag `name`.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.pairs.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    /// The value of the tag `name`, unless that is PGN's way to say "unknown".
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).and_then(Self::known_value)
    }

    /// A tag's `value` without blanks around it, unless it is PGN's way to say "unknown".
    pub fn known_value(value: &str) -> Option<&str> {
        Some(value.trim()).filter(|value| !matches!(*value, "" | "?" | "-"))
    }

    /// Adds a tag, or replaces its value. Any value is safe to write out. The Result tag also sets
    /// the result after the moves.
    ///
    /// # Panics
    ///
    /// If `name` is not a PGN symbol, such as `WhiteElo`.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        assert!(Self::is_name(name), "`{name}` is no tag name");
        match self.pairs.iter_mut().rfind(|(known, _)| known == name) {
            Some((_, known)) => *known = value.into(),
            None => self.pairs.push((name.to_owned(), value.into())),
        }
        self.note_change(name);
    }

    /// Whether a tag may be called `name`.
    pub fn is_name(name: &str) -> bool {
        !name.is_empty() && name.bytes().all(is_tag_name_byte)
    }

    /// Removes every tag called `name`.
    pub fn remove(&mut self, name: &str) {
        self.pairs.retain(|(known, _)| known != name);
        self.note_change(name);
    }

    /// The names and values, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pairs.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Each name once, with the value that counts.
    pub fn distinct(&self) -> impl Iterator<Item = (&str, &str)> {
        let is_last = |index: usize, name: &str| {
            self.pairs[index + 1..].iter().all(|(later, _)| later != name)
        };
        let pairs = self.iter().enumerate();
        pairs.filter(move |&(index, (name, _))| is_last(index, name)).map(|(_, pair)| pair)
    }

    /// The result after the moves or, if that is `*`, what the Result tag says.
    pub fn result(&self) -> GameResult {
        match self.result_after_moves() {
            GameResult::Unfinished => self.result_in_tag(),
            result => result,
        }
    }

    /// Unfinished if the tag is missing or unreadable.
    pub(super) fn result_in_tag(&self) -> GameResult {
        self.get("Result").and_then(result::of_tag).unwrap_or(GameResult::Unfinished)
    }

    pub(super) fn result_after_moves(&self) -> GameResult {
        self.other_result.unwrap_or_else(|| self.result_in_tag())
    }

    /// Records the result that a file has after the moves. A Result tag stays as it is written.
    pub(super) fn set_result_after_moves(&mut self, result: GameResult) {
        if result == self.result_in_tag() {
            return;
        }
        if self.get("Result").is_some() {
            self.other_result = Some(result);
        } else {
            self.set("Result", result.to_string());
        }
    }

    /// Collects tags as a file has them.
    pub(super) fn from_pairs<'a>(pairs: impl Iterator<Item = TagPair<'a>>) -> Self {
        let mut tags = Self { pairs: Vec::with_capacity(USUAL_TAGS), other_result: None };
        for pair in pairs {
            // Only a damaged Event can share a game with another. Mended, it would start a new one.
            let is_second_event = pair.name == "Event" && tags.get("Event").is_some();
            let name = if is_second_event { "Event2" } else { pair.name };
            tags.pairs.push((name.to_owned(), pair.value().into_owned()));
        }
        tags
    }

    /// A new Result tag also replaces the result after the moves.
    fn note_change(&mut self, name: &str) {
        if name == "Result" {
            self.other_result = None;
        }
    }
}
