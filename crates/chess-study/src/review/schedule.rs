//! How a game's effort is shared among its positions.
//!
//! A quick round looks at them all. Each later round looks much longer at fewer: those around the
//! moves where the score swings, and those whose score the last round changed.

use std::cmp::Reverse;
use std::ops::Range;
use std::time::Duration;

use chess_engine::Limits;

use super::Review;

/// A shorter game gets less than the whole effort, in proportion.
const FULL_LENGTH: usize = 64;

/// However little the effort, a search sees this much.
const MIN_NODES: u64 = 2_000;
const MIN_TIME: Duration = Duration::from_millis(5);

/// The most positions in a stretch. More would share more work, and fewer keep more cores busy.
const STRETCH_LENGTH: usize = 8;

/// A swing of this many points of winning chances is a blunder however it is refined.
const PLAIN_BLUNDER: f64 = 25.0;

/// How much searching a game gets in all, summed over the engines that share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// This many nodes, which gives the same review on any machine.
    Nodes(u64),
    /// This much time, for an engine whose speed is not known.
    Time(Duration),
}

impl Effort {
    /// The time that a review takes unless told otherwise.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(5);

    /// What our engine searches in `time` on two cores.
    pub fn nodes_in(time: Duration) -> Self {
        const NODES_A_SECOND: f64 = 2_000_000.0;
        Self::Nodes((time.as_secs_f64() * NODES_A_SECOND) as u64)
    }

    /// The limits of one search that gets this `share` of the effort.
    pub fn limits(self, share: f64) -> Limits {
        match self {
            Self::Nodes(nodes) => Limits::nodes(((nodes as f64 * share) as u64).max(MIN_NODES)),
            Self::Time(time) => Limits::move_time(time.mul_f64(share).max(MIN_TIME)),
        }
    }
}

/// One pass over some of a game's positions.
#[derive(Clone, Copy)]
pub(super) struct Round {
    /// Its share of the effort.
    pub(super) effort: f64,
    /// The share of the positions that it looks at.
    positions: f64,
}

impl Round {
    pub(super) const ALL: [Self; 3] = [
        Self { effort: 0.15, positions: 1.0 },
        Self { effort: 0.4, positions: 0.45 },
        Self { effort: 0.45, positions: 0.2 },
    ];

    /// The limits for each of its positions.
    pub(super) fn limits(self, effort: Effort, review: &Review) -> Limits {
        let positions = (review.plies() + 1).max(FULL_LENGTH) as f64;
        effort.limits(self.effort / self.positions / positions)
    }

    /// Its positions, in stretches of neighbours. `earlier` has White's chances in each position as
    /// they were before the last round.
    pub(super) fn stretches(self, review: &Review, earlier: &[Option<f64>]) -> Vec<Range<usize>> {
        let count = review.plies() + 1;
        let wanted = ((count as f64 * self.positions).ceil() as usize).max(2).min(count);
        let mut moves: Vec<(usize, f64)> =
            (0..review.plies()).map(|ply| (ply, doubt(review, earlier, ply))).collect();
        moves.sort_by(|one, other| other.1.total_cmp(&one.1));
        let mut is_chosen = vec![wanted == count; count];
        let mut chosen = 0;
        for (ply, _) in moves {
            if chosen < wanted {
                chosen += is_chosen[ply..=ply + 1].iter().filter(|&&is_chosen| !is_chosen).count();
                is_chosen[ply..=ply + 1].fill(true);
            }
        }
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

/// How much a longer look at a move is likely to matter.
fn doubt(review: &Review, earlier: &[Option<f64>], ply: usize) -> f64 {
    let (Some(before), Some(after)) = (review.white_chances(ply), review.white_chances(ply + 1))
    else {
        return 0.0;
    };
    let change = |ply: usize, now: f64| earlier[ply].map_or(0.0, |then| (now - then).abs());
    let (swing, unrest) = ((before - after).abs(), change(ply, before) + change(ply + 1, after));
    // A second look has confirmed a plain blunder. A third is better spent where the mark may change.
    let is_settled = swing > PLAIN_BLUNDER && earlier[ply].is_some() && unrest < swing / 3.0;
    if is_settled { 0.0 } else { swing.min(15.0) + unrest }
}
