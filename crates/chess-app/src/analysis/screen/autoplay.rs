//! Stepping through the moves at a steady pace.

use std::time::{Duration, Instant};

/// The times that a move may take, in milliseconds, slowest first.
const PACES: [u64; 6] = [4_000, 2_000, 1_000, 500, 250, 125];
const USUAL_PACE: usize = 2;

/// When the next step is due, if one is.
#[derive(Debug)]
pub(super) struct Autoplay {
    due: Option<Instant>,
    /// An index into [`PACES`].
    pace: usize,
}

impl Default for Autoplay {
    fn default() -> Self {
        Self { due: None, pace: USUAL_PACE }
    }
}

impl Autoplay {
    pub(super) fn due(&self) -> Option<Instant> {
        self.due
    }

    pub(super) fn is_on(&self) -> bool {
        self.due.is_some()
    }

    pub(super) fn is_due(&self, now: Instant) -> bool {
        self.due.is_some_and(|due| due <= now)
    }

    /// The time from one move to the next.
    pub(super) fn pace(&self) -> Duration {
        Duration::from_millis(PACES[self.pace])
    }

    /// The first step is due at once.
    pub(super) fn start(&mut self, now: Instant) {
        self.due = Some(now);
    }

    /// Makes another step due, after one that is made `now`.
    pub(super) fn schedule(&mut self, now: Instant) {
        self.due = Some(now + self.pace());
    }

    pub(super) fn stop(&mut self) {
        self.due = None;
    }

    /// 1 is faster, and -1 slower.
    pub(super) fn change_pace(&mut self, change: isize) {
        self.pace = self.pace.saturating_add_signed(change).min(PACES.len() - 1);
    }
}
