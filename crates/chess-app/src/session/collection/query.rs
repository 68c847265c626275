//! The words typed over a list, each of which a game must have somewhere.

use std::collections::HashMap;

use chess_study::filter::{OpeningPattern, fold};
use chess_study::openings::Opening;

use super::Entry;

pub(super) struct Query(Vec<Word>);

struct Word {
    /// As it was typed, if it could be in a number, a date or a result.
    figure: Option<String>,
    folded: String,
    pattern: OpeningPattern,
    /// Whether it is in each opening met so far.
    openings: HashMap<Opening, bool>,
}

impl Query {
    pub(super) fn new(typed: &str) -> Self {
        let word = |word: &str| Word {
            figure: Some(word.replace('½', "1/2")).filter(|word| {
                word.chars().all(|sign| "#*-./".contains(sign) || sign.is_numeric())
            }),
            folded: fold(word),
            pattern: word.into(),
            openings: HashMap::new(),
        };
        Self(typed.split_whitespace().map(word).collect())
    }

    pub(super) fn matches(&mut self, entry: &Entry<'_>) -> bool {
        self.0.iter_mut().all(|word| word.is_in(entry))
    }
}

impl Word {
    fn is_in(&mut self, &Entry { number, row, outline, .. }: &Entry<'_>) -> bool {
        let mut phrases = row.players.iter().chain([&row.event]).chain(&row.unseen);
        if let Some(figure) = &self.figure {
            // Folded, `1-0` would be found in `Round 1, 09:00`, and not just as a result.
            return phrases.any(|phrase| phrase.text.contains(figure))
                || format!("#{number} {} {}", row.result, row.date).contains(figure);
        }
        phrases.any(|phrase| phrase.folded.contains(&self.folded))
            || outline.and_then(|outline| outline.opening).is_some_and(|opening| {
                *self.openings.entry(opening).or_insert_with(|| self.pattern.matches(opening))
            })
    }
}
