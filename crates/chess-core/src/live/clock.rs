//! A chess clock that is told the time.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use crate::Color;

const MAX_BASE: Duration = Duration::from_secs(24 * 60 * 60);
const MAX_INCREMENT: Duration = Duration::from_secs(60 * 60);

/// Each side's time for the game, and what every move adds.
///
/// It parses from and prints as minutes plus seconds, the way players say it.
///
/// ```
/// let blitz: chess_core::live::TimeControl = "2.5+1".parse()?;
/// assert_eq!(blitz.to_tag(), "150+1");
/// # Ok::<(), chess_core::live::InvalidTimeControl>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    base: Duration,
    increment: Duration,
}

/// Text that is no time control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a clock is minutes (above 0, up to 1440) + seconds a move (up to 3600), such as 5+3")]
pub struct InvalidTimeControl;

impl TimeControl {
    /// The control in a PGN `TimeControl` tag; `None` for any kind but seconds and an increment.
    pub fn from_tag(value: &str) -> Option<Self> {
        let (base, increment) = value.split_once('+').unwrap_or((value, "0"));
        Self::from_seconds(base.trim().parse().ok()?, increment.trim().parse().ok()?)
    }

    /// The value of the PGN `TimeControl` tag, which counts in seconds.
    pub fn to_tag(self) -> String {
        format!("{}+{}", self.base.as_millis() as f64 / 1e3, self.increment_seconds())
    }

    /// The time that each side starts with.
    pub fn base(self) -> Duration {
        self.base
    }

    /// The time that a move adds.
    pub fn increment(self) -> Duration {
        self.increment
    }

    fn increment_seconds(self) -> f64 {
        self.increment.as_millis() as f64 / 1e3
    }

    fn from_seconds(base: f64, increment: f64) -> Option<Self> {
        let to_the_millisecond = |seconds: f64| {
            (seconds >= 0.0).then(|| Duration::from_millis((seconds * 1e3).round() as u64))
        };
        let (base, increment) = (to_the_millisecond(base)?, to_the_millisecond(increment)?);
        (!base.is_zero() && base <= MAX_BASE && increment <= MAX_INCREMENT)
            .then_some(Self { base, increment })
    }
}

impl FromStr for TimeControl {
    type Err = InvalidTimeControl;

    fn from_str(text: &str) -> Result<Self, InvalidTimeControl> {
        let number = |text: &str| {
            let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
            Some(numerator.trim().parse::<f64>().ok()? / denominator.trim().parse::<f64>().ok()?)
        };
        let (minutes, seconds) = text.split_once(['+', '|']).unwrap_or((text, "0"));
        number(minutes)
            .zip(number(seconds))
            .and_then(|(minutes, seconds)| Self::from_seconds(minutes * 60.0, seconds))
            .ok_or(InvalidTimeControl)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let minutes = (self.base.as_secs_f64() / 60.0 * 1e4).round() / 1e4;
        write!(formatter, "{minutes}+{}", self.increment_seconds())
    }
}

/// Both sides' remaining time. At most one side's runs.
#[derive(Clone, Debug)]
pub struct Clock {
    control: TimeControl,
    /// By side, as of the last start or stop.
    banked: [Duration; 2],
    running: Option<(Color, Instant)>,
}

impl Clock {
    pub(super) fn new(control: TimeControl) -> Self {
        Self { control, banked: [control.base; 2], running: None }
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_control_is_minutes_plus_seconds() {
        for (typed, shown, tag) in [
            ("5+3", "5+3", "300+3"),
            (" 10 ", "10+0", "600+0"),
            ("3 | 2", "3+2", "180+2"),
            ("1/4+0.5", "0.25+0.5", "15+0.5"),
            ("0.01", "0.01+0", "0.6+0"),
            ("1440+3600", "1440+3600", "86400+3600"),
        ] {
            let control: TimeControl = typed.parse().unwrap();
            assert_eq!((control.to_string(), control.to_tag()), (shown.into(), tag.into()));
            assert_eq!(TimeControl::from_tag(tag), Some(control));
        }
    }

    #[test]
    fn senseless_controls_are_refused() {
        for typed in ["", "0+2", "-5", "5+-1", "5+", "NaN", "inf", "1/0", "1441", "5+3601", "5:00"]
        {
            assert_eq!(typed.parse::<TimeControl>(), Err(InvalidTimeControl), "{typed}");
        }
        for tag in ["-", "?", "40/7200:3600", "1/86400"] {
            assert_eq!(TimeControl::from_tag(tag), None, "{tag}");
        }
    }
}
