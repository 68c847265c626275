//! How long searches take that nobody watches on a board.

use std::time::{Duration, Instant};

use chess_engine::Monitor;
use chess_study::review::Effort;

use super::choice::EngineChoice;

/// The time of an [`effort`] is promised for this many cores.
const CORES: u32 = 2;

/// The effort that takes about `time`.
pub fn effort(engine: &EngineChoice, time: Duration) -> Effort {
    match engine.name() {
        Some(_) => Effort::Time(time * CORES),
        None => Effort::nodes_in(time),
    }
}

/// The monitor of one search.
pub(crate) struct Stopwatch<'a> {
    started: Instant,
    should_stop: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Stopwatch<'a> {
    pub(crate) fn start(should_stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { started: Instant::now(), should_stop }
    }
}

impl Monitor for Stopwatch<'_> {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn should_stop(&self) -> bool {
        (self.should_stop)()
    }
}
