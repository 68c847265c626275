//! The order in which mistakes are retried: the worst first.

use chess_core::Color;
use chess_study::review::Review;

/// The mistakes that have been set in one run of retries, by ply.
#[derive(Clone, Debug, Default)]
pub(super) struct Round {
    /// Up to the one on show.
    met: Vec<usize>,
    /// Those that the user has stepped back from, the nearest last.
    ahead: Vec<usize>,
}

impl Round {
    /// A round that starts with the mistake at `first`, or else with the worst.
    pub(super) fn starting_with(first: Option<usize>) -> Self {
        Self { met: Vec::new(), ahead: Vec::from_iter(first) }
    }

    /// Goes on to the worst mistake of `side`, or of both, that has not been met.
    pub(super) fn forward(&mut self, review: &Review, side: Option<Color>) -> Option<usize> {
        let ply = self.ahead.pop().or_else(|| self.waiting(review, side).first().copied())?;
        self.met.push(ply);
        Some(ply)
    }

    pub(super) fn back(&mut self) -> Option<usize> {
        let &[.., before, on_show] = &self.met[..] else { return None };
        self.met.pop();
        self.ahead.push(on_show);
        Some(before)
    }

    /// Which mistake is on show, from 1, and of how many.
    pub(super) fn place(&self, review: &Review, side: Option<Color>) -> (usize, usize) {
        (self.met.len(), self.met.len() + self.ahead.len() + self.waiting(review, side).len())
    }

    /// Blunders come first, and among moves of one mark those that gave most away.
    fn waiting(&self, review: &Review, side: Option<Color>) -> Vec<usize> {
        let is_new = |ply| !self.met.contains(&ply) && !self.ahead.contains(&ply);
        let mut errors: Vec<_> = review.errors(side).filter(|error| is_new(error.ply)).collect();
        errors.sort_by(|one, other| {
            other.mark().cmp(&one.mark()).then(other.fall().total_cmp(&one.fall()))
        });
        errors.iter().map(|error| error.ply).collect()
    }
}
