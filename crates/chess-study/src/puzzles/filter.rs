//! Picking puzzles by rating and theme.

use super::Puzzle;
use crate::filter::RatingRange;

/// What a puzzle must have. The default lets every puzzle through.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PuzzleFilter {
    /// A puzzle with no rating is in no range.
    pub rating: Option<RatingRange>,
    /// Each of these, whatever the case, spaces and hyphens: `back-rank mate` is `backRankMate`.
    pub themes: Vec<String>,
}

impl PuzzleFilter {
    /// Whether `puzzle` gets through.
    pub fn accepts(&self, puzzle: &Puzzle) -> bool {
        self.accepts_labels(puzzle.rating, &puzzle.themes.iter().map(String::as_str))
    }

    /// As [`accepts`](Self::accepts), before any move has been read.
    pub(super) fn accepts_labels<'a>(
        &self,
        rating: Option<u16>,
        themes: &(impl Iterator<Item = &'a str> + Clone),
    ) -> bool {
        let has = |wanted: &String| themes.clone().any(|theme| letters(theme).eq(letters(wanted)));
        self.rating.as_ref().is_none_or(|range| rating.is_some_and(|it| range.contains(it)))
            && self.themes.iter().all(has)
    }
}

fn letters(theme: &str) -> impl Iterator<Item = u8> {
    theme.bytes().filter(|byte| !b" -_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
}
