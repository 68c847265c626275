//! Picking puzzles by rating and theme.

use chess_core::Position;

use super::Puzzle;
use crate::filter::RatingRange;
use crate::review::Phase;

/// What a puzzle must have. The default lets every puzzle through.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PuzzleFilter {
    /// A puzzle with no rating is in no range.
    pub rating: Option<RatingRange>,
    /// Each of these, whatever the case, spaces and hyphens: `back-rank mate` is `backRankMate`.
    pub themes: Vec<String>,
}

impl PuzzleFilter {
    /// The themes that are parts of a game. A puzzle that names none has that of its position.
    pub const PHASES: [&str; 3] = ["opening", "middlegame", "endgame"];

    /// Whether `puzzle` gets through.
    pub fn accepts(&self, puzzle: &Puzzle) -> bool {
        let themes = puzzle.themes.iter().map(String::as_str);
        self.accepts_labels(puzzle.rating, &themes, &[&phase(puzzle.position()).to_string()])
    }

    /// As [`accepts`](Self::accepts), for a position that is in one of these `phases`.
    pub(super) fn accepts_labels<'a>(
        &self,
        rating: Option<u16>,
        themes: &(impl Iterator<Item = &'a str> + Clone),
        phases: &[&str],
    ) -> bool {
        let is_named = |wanted: &str| themes.clone().any(|theme| is_same(theme, wanted));
        let is_phase = |wanted: &str| {
            phases.iter().any(|phase| is_same(phase, wanted))
                && !Self::PHASES.into_iter().any(is_named)
        };
        self.rating.as_ref().is_none_or(|range| rating.is_some_and(|it| range.contains(it)))
            && self.themes.iter().all(|wanted| is_named(wanted) || is_phase(wanted))
    }
}

/// A diagram is often numbered from move 1, whatever part of the game it is from.
fn phase(position: &Position) -> Phase {
    match Phase::of(position) {
        Phase::Opening if position.move_number().number == 1 => Phase::Middlegame,
        phase => phase,
    }
}

fn is_same(theme: &str, other: &str) -> bool {
    letters(theme).eq(letters(other))
}

fn letters(theme: &str) -> impl Iterator<Item = u8> {
    theme.bytes().filter(|byte| !b" -_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
}
