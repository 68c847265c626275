//! What every output is made from.

use chess_app::words::departure;
use chess_core::Color;
use chess_core::tree::GameTree;
use chess_study::puzzles::OwnMistake;
use chess_study::repertoire::Departure;
use chess_study::review::{Judgement, Review};

/// A game with its finished review.
pub(super) struct ReviewedGame {
    /// What to call its file; safe to print.
    pub(super) file: String,
    pub(super) number: u64,
    pub(super) tree: GameTree,
    pub(super) review: Review,
    /// The sides whose errors were asked for.
    pub(super) sides: Vec<Color>,
    /// Where the user left their repertoire.
    pub(super) lapse: Option<Departure>,
    /// Made of those errors, for `--train`.
    pub(super) puzzles: Vec<OwnMistake>,
}

impl ReviewedGame {
    /// The game with the review's marks, reasons and better lines.
    pub(super) fn annotated(&self) -> GameTree {
        let mut tree = self.tree.clone();
        self.review.annotate(&mut tree);
        tree
    }

    /// `6. Bd3 left your repertoire, which has 6. Be2`.
    pub(super) fn lapse_in_words(&self) -> Option<String> {
        self.lapse.as_ref().and_then(departure::lapse)
    }

    /// The errors of the sides that were asked for.
    pub(super) fn errors(&self) -> impl Iterator<Item = Judgement<'_>> {
        self.review.errors(None).filter(|error| self.sides.contains(&error.mover()))
    }
}
