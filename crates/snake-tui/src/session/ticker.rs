//! The beat of a moving snake.

use std::time::{Duration, Instant};

/// The deadline of the next tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ticker(Instant);

impl Ticker {
    pub(crate) fn start(now: Instant, interval: Duration) -> Self {
        Self(now + interval)
    }

    pub(crate) fn deadline(self) -> Instant {
        self.0
    }

    /// Whether a tick is due; if it is, the next one is set.
    ///
    /// Deadlines follow from each other, so small delays do not add up. After a stall the beat
    /// starts afresh, since catching up would run the snake into something.
    pub(crate) fn tick(&mut self, now: Instant, interval: Duration) -> bool {
        let Some(late) = now.checked_duration_since(self.0) else { return false };
        self.0 = if late < interval / 2 { self.0 } else { now } + interval;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_neither_drifts_nor_catches_up() {
        let start = Instant::now();
        let interval = Duration::from_millis(100);
        let at = |milliseconds| start + Duration::from_millis(milliseconds);
        let mut ticker = Ticker::start(start, interval);
        assert!(!ticker.tick(at(99), interval));
        assert!(ticker.tick(at(107), interval) && ticker.tick(at(209), interval));
        assert_eq!(ticker.deadline(), at(300));
        assert!(ticker.tick(at(2050), interval));
        assert_eq!(ticker.deadline(), at(2150));
    }
}
