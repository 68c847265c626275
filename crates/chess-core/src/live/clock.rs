//! A chess clock that is told the time.

use std::time::{Duration, Instant};

use super::time_control::TimeControl;
use crate::Color;
use crate::pgn::Tags;
use crate::tree::{read_time, write_time};

/// The tag with the time of the side to move, such as `W/0:04:12.3`. The other side's is in a comment.
const CLOCK_TAG: &str = "Clock";

/// Both sides' remaining time. At most one side's runs.
#[derive(Clone, Debug)]
pub struct Clock {
    control: TimeControl,
    /// By side, as of the last start or stop.
    banked: [Duration; 2],
    /// Whose time runs, and since when.
    running: Option<(Color, Instant)>,
}

impl Clock {
    pub(super) fn new(control: TimeControl) -> Self {
        Self { control, banked: [control.base(); 2], running: None }
    }

    /// The time control.
    pub fn control(&self) -> TimeControl {
        self.control
    }

    /// The side whose time is running.
    pub fn running(&self) -> Option<Color> {
        self.running.map(|(color, _)| color)
    }

    /// How long `color` has left at `now`.
    pub fn remaining(&self, color: Color, now: Instant) -> Duration {
        let used = match self.running {
            Some((runner, since)) if runner == color => now.saturating_duration_since(since),
            _ => Duration::ZERO,
        };
        self.banked[color.index()].saturating_sub(used)
    }

    /// When the running side's time will be up.
    pub fn flag_fall(&self) -> Option<Instant> {
        self.running.map(|(color, since)| since + self.banked[color.index()])
    }

    /// From `now`, runs the time of `runner`, or nobody's.
    pub(super) fn run(&mut self, runner: Option<Color>, now: Instant) {
        self.banked = Color::ALL.map(|color| self.remaining(color, now));
        self.running = runner.map(|color| (color, now));
    }

    /// Makes the running side's time start `delay` later than it did.
    pub(super) fn delay(&mut self, delay: Duration) {
        self.running = self.running.map(|(color, since)| (color, since + delay));
    }

    /// Stops the clock, and gives `color` this much time.
    pub(super) fn set(&mut self, color: Color, remaining: Duration) {
        self.running = None;
        self.banked[color.index()] = remaining;
    }

    /// Records in `tags` the time of the side whose `turn` it is.
    pub(super) fn write_tags(&self, turn: Color, now: Instant, tags: &mut Tags) {
        let remaining = write_time(self.remaining(turn, now));
        tags.set(CLOCK_TAG, format!("{}{remaining}", tag_prefix(turn)));
        // Another program's spelling, such as `600`, stays if any program can read it.
        if tags.get("TimeControl").is_some_and(|value| value.contains('.')) {
            self.control.write_tags(tags);
        }
    }

    /// Gives the side whose `turn` it is the time that `tags` record for it, if they do.
    pub(super) fn read_tags(&mut self, turn: Color, tags: &Tags) {
        let recorded = tags.get(CLOCK_TAG).and_then(|value| value.strip_prefix(tag_prefix(turn)));
        if let Some(remaining) = recorded.and_then(read_time) {
            self.set(turn, remaining);
        }
    }
}

fn tag_prefix(side: Color) -> &'static str {
    side.pick("W/", "B/")
}
