//! How much searching a review gets.

use std::time::Duration;

use chess_engine::Limits;

/// What our engine searches on two cores, with some time to spare for the rest of a review.
const NODES_A_SECOND: f64 = 3_000_000.0;

/// However little the effort, a search sees this much.
const MIN_NODES: u64 = 2_000;
const MIN_TIME: Duration = Duration::from_millis(5);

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
    pub const DEFAULT_TIME: Duration = Duration::from_millis(2_500);

    /// What our engine searches in `time` on two cores.
    pub fn nodes_in(time: Duration) -> Self {
        Self::Nodes(nodes_in(time))
    }

    /// Whether it is for our engine, and no more than it gets by default.
    pub(super) fn is_ordinary(self) -> bool {
        matches!(self, Self::Nodes(nodes) if nodes <= nodes_in(Self::DEFAULT_TIME))
    }

    /// The limits of one search that gets this `share` of the effort.
    pub fn limits(self, share: f64) -> Limits {
        match self {
            Self::Nodes(nodes) => Limits::nodes(((nodes as f64 * share) as u64).max(MIN_NODES)),
            Self::Time(time) => Limits::move_time(time.mul_f64(share).max(MIN_TIME)),
        }
    }
}

fn nodes_in(time: Duration) -> u64 {
    (time.as_secs_f64() * NODES_A_SECOND) as u64
}
