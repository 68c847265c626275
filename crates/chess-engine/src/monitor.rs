//! How a search learns the time, and tells of its progress.

use std::time::Duration;

use crate::Analysis;

/// A search's link to the outside. The two questions are asked thousands of times a second.
pub trait Monitor {
    /// The time since the search was asked for.
    fn elapsed(&self) -> Duration;

    /// Whether to give up now and return the best found so far.
    fn should_stop(&self) -> bool;

    /// Hears the result of each depth. The last report is the one that an analysis returns.
    fn report(&mut self, _progress: &Analysis) {}
}

/// The monitor for searches limited by nodes or depth: no time passes, and nobody interrupts.
#[derive(Clone, Copy, Debug)]
pub struct Unwatched;

impl Monitor for Unwatched {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn should_stop(&self) -> bool {
        false
    }
}

/// The monitor of a search that is part of a larger job. It takes the time and the stop signal from
/// the job's monitor, and passes on no report.
pub(crate) struct Silent<'a> {
    pub(crate) monitor: &'a dyn Monitor,
    /// The time at which the whole job must end.
    pub(crate) deadline: Option<Duration>,
}

impl Monitor for Silent<'_> {
    fn elapsed(&self) -> Duration {
        self.monitor.elapsed()
    }

    fn should_stop(&self) -> bool {
        self.monitor.should_stop() || self.deadline.is_some_and(|end| self.elapsed() >= end)
    }
}
