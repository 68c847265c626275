//! The words typed over a list, each of which a game must have somewhere.

use std::collections::HashMap;

use chess_study::filter::{Folded, OpeningPattern};
use chess_study::openings::Opening;

use super::entry::Entry;

pub(super) struct Query(Vec<Word>);

struct Word {
    typed: String,
    /// As it was typed, if it could be in a number, a date or a result.
    figure: Option<String>,
    folded: Folded,
    pattern: OpeningPattern,
    /// Whether it is in each opening met so far.
    openings: HashMap<Opening, bool>,
}

impl Query {
    pub(super) fn new(typed: &str) -> Self {
        Self(typed.split_whitespace().map(Word::new).collect())
    }

    pub(super) fn matches(&mut self, entry: &Entry<'_>) -> bool {
        self.0.iter_mut().all(|word| word.is_in(entry))
    }
}

impl Word {
    fn new(word: &str) -> Self {
        let figure = word.replace('½', "1/2");
        let is_figure = figure.chars().all(|sign| "#*-./".contains(sign) || sign.is_numeric());
        Self {
            typed: word.to_owned(),
            figure: is_figure.then_some(figure),
            folded: Folded::new(word),
            pattern: word.into(),
            openings: HashMap::new(),
        }
    }

    fn is_in(&mut self, &Entry { number, row, outline, .. }: &Entry<'_>) -> bool {
        let mut values = row.players.iter().chain([&row.event]).chain(&row.unseen);
        if let Some(figure) = &self.figure {
            // Folded, `1-0` would be found in `Round 1, 09:00`, and not just as a result.
            return values.any(|value| value.text.contains(figure))
                || format!("#{number} {} {}", row.result, row.date).contains(figure);
        }
        let own_words = row.own.map(|own| [own.side.adjective(), row.outcome()]);
        own_words.is_some_and(|words| words.iter().any(|it| it.eq_ignore_ascii_case(&self.typed)))
            || values.any(|value| value.folded.contains(&self.folded))
            || outline.and_then(|outline| outline.opening).is_some_and(|opening| {
                *self.openings.entry(opening).or_insert_with(|| self.pattern.matches(opening))
            })
    }
}
