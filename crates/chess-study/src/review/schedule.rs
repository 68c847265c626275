//! How a game's effort is shared among its positions.
//!
//! A quick round looks at them all. Each later round looks much longer at fewer: those around the
//! moves where the score swings, and those whose score the last round changed. A game that
//! came with its scores gets a glance, and then one long look at its errors. The last round makes
//! the few small searches that settle the reason for each error.

use std::cmp::Reverse;
use std::ops::Range;

use chess_engine::Limits;

use super::{Effort, Review};

/// A shorter game gets less than the whole effort, in proportion.
const FULL_LENGTH: usize = 64;

/// The most positions in a stretch. More would share more work, and fewer keep more cores busy.
const STRETCH_LENGTH: usize = 8;

/// A swing of this many points of winning chances is a blunder however it is refined.
const PLAIN_BLUNDER: f64 = 25.0;

/// One pass over some of a game's positions.
#[derive(Clone, Copy)]
pub(super) struct Round {
    /// The share of the whole review that it is.
    pub(super) progress: f64,
    /// What each of its positions gets, as a multiple of an even share of the effort.
    intensity: f64,
    focus: Focus,
}

/// Which positions a round looks at.
#[derive(Clone, Copy)]
enum Focus {
    All,
    /// This share of them, around the moves most in [`doubt`].
    Doubtful(f64),
    /// Those before and after each error.
    Errors,
    /// Each error itself, for its reason.
    Reasons,
}

impl Round {
    /// The rounds that `review` needs, in order.
    pub(super) fn all_for(review: &Review) -> Vec<Self> {
        let reasons = Self { progress: 0.1, intensity: 0.3, focus: Focus::Reasons };
        if review.has_given_scores() {
            return vec![
                Self { progress: 0.25, intensity: 0.1, focus: Focus::All },
                Self { progress: 0.65, intensity: 1.2, focus: Focus::Errors },
                reasons,
            ];
        }
        let doubtful = |progress: f64, positions: f64| Self {
            progress,
            intensity: progress / positions,
            focus: Focus::Doubtful(positions),
        };
        let quick = Self { progress: 0.15, intensity: 0.15, focus: Focus::All };
        vec![quick, doubtful(0.35, 0.45), doubtful(0.4, 0.2), reasons]
    }

    /// Whether it explains errors, where the others score positions.
    pub(super) fn finds_reasons(self) -> bool {
        matches!(self.focus, Focus::Reasons)
    }

    /// The limits for each of its searches.
    pub(super) fn limits(self, effort: Effort, review: &Review) -> Limits {
        let positions = (review.plies() + 1).max(FULL_LENGTH) as f64;
        effort.limits(self.intensity / positions)
    }

    /// Its positions, in stretches of neighbours. `earlier` has White's chances in each position as
    /// they were before the last round.
    pub(super) fn stretches(self, review: &Review, earlier: &[Option<f64>]) -> Vec<Range<usize>> {
        let count = review.plies() + 1;
        let is_chosen = match self.focus {
            Focus::All => vec![true; count],
            Focus::Doubtful(share) => most_doubtful(review, earlier, share),
            Focus::Errors => around_errors(review),
            Focus::Reasons => return review.errors(None).map(|it| it.ply..it.ply + 1).collect(),
        };
        let mut stretches: Vec<Range<usize>> = Vec::new();
        for ply in (0..count).filter(|&ply| is_chosen[ply]) {
            match stretches.last_mut() {
                Some(last) if last.end == ply && last.len() < STRETCH_LENGTH => last.end += 1,
                _ => stretches.push(ply..ply + 1),
            }
        }
        // With the longest first, no engine is left working long after the others.
        stretches.sort_by_key(|stretch| Reverse(stretch.len()));
        stretches
    }
}

/// For each position, whether it is in the `share` of them that most needs a longer look.
fn most_doubtful(review: &Review, earlier: &[Option<f64>], share: f64) -> Vec<bool> {
    let count = review.plies() + 1;
    let wanted = (count as f64 * share).ceil() as usize;
    let mut moves: Vec<(usize, f64)> =
        (0..review.plies()).map(|ply| (ply, doubt(review, earlier, ply))).collect();
    moves.sort_by(|one, other| other.1.total_cmp(&one.1));
    let mut is_chosen = vec![false; count];
    let mut chosen = 0;
    for (ply, _) in moves {
        if chosen >= wanted {
            break;
        }
        chosen += is_chosen[ply..=ply + 1].iter().filter(|&&is_chosen| !is_chosen).count();
        is_chosen[ply..=ply + 1].fill(true);
    }
    is_chosen
}

/// For each position, whether it comes just before or just after an error.
fn around_errors(review: &Review) -> Vec<bool> {
    let mut is_chosen = vec![false; review.plies() + 1];
    for error in review.errors(None) {
        is_chosen[error.ply..=error.ply + 1].fill(true);
    }
    is_chosen
}

/// How much a longer look at a move is likely to matter.
fn doubt(review: &Review, earlier: &[Option<f64>], ply: usize) -> f64 {
    let (Some(before), Some(after)) = (review.white_chances(ply), review.white_chances(ply + 1))
    else {
        return 0.0;
    };
    let change = |ply: usize, now: f64| earlier[ply].map_or(0.0, |then| (now - then).abs());
    let swing = (before - after).abs();
    let unrest = change(ply, before) + change(ply + 1, after);
    // A second look has confirmed a plain blunder. A third is better spent where the mark may change.
    let is_settled = swing > PLAIN_BLUNDER && earlier[ply].is_some() && unrest < swing / 3.0;
    if is_settled { 0.0 } else { swing.min(15.0) + unrest }
}
