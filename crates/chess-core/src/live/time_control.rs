//! How much time a game gives each side.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::pgn::Tags;

const MAX_BASE: Duration = Duration::from_secs(24 * 60 * 60);
const MAX_INCREMENT: Duration = Duration::from_secs(60 * 60);

/// In `40/90` the first number counts moves. No fraction of a minute is written with one so large.
const MIN_MOVES_IN_A_PERIOD: f64 = 10.0;

const TAG: &str = "TimeControl";
/// The control to the millisecond, where [`TAG`] had to round it.
const EXACT_TAG: &str = "ExactTimeControl";

/// Each side's time for the game, and what every move adds.
///
/// It parses from and prints as minutes plus seconds, the way players say it.
///
/// ```
/// let blitz: chess_core::live::TimeControl = "2.5+1".parse()?;
/// assert_eq!(blitz.base().as_secs(), 150);
/// # Ok::<(), chess_core::live::InvalidTimeControl>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    base: Duration,
    increment: Duration,
}

/// Text that is no time control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidTimeControl {
    /// It is not two numbers in range.
    #[error("a clock is minutes (above 0, up to 1440) + seconds a move (up to 3600), such as 5+3")]
    Unreadable,
    /// It reads as so many moves in so many minutes, such as `40/90+30`.
    #[error("a clock has one period for the whole game, not moves/minutes: try {0}")]
    MovesInMinutes(TimeControl),
}

impl TimeControl {
    /// The control that `tags` give; `None` for any kind but seconds and an increment.
    pub fn from_tags(tags: &Tags) -> Option<Self> {
        let read = |name| {
            let value = tags.get(name)?;
            let (base, increment) = value.split_once('+').unwrap_or((value, "0"));
            Self::from_seconds(base.trim().parse().ok()?, increment.trim().parse().ok()?)
        };
        let stated = read(TAG)?;
        Some(read(EXACT_TAG).filter(|exact| exact.rounded() == stated).unwrap_or(stated))
    }

    /// Records the control in `tags`. Other programs read only whole seconds for the game.
    pub fn write_tags(self, tags: &mut Tags) {
        let value = |control: Self| {
            format!("{}+{}", control.base.as_millis() as f64 / 1e3, control.increment_seconds())
        };
        tags.set(TAG, value(self.rounded()));
        if self.rounded() == self {
            tags.remove(EXACT_TAG);
        } else {
            tags.set(EXACT_TAG, value(self));
        }
    }

    /// The time that each side starts with.
    pub fn base(self) -> Duration {
        self.base
    }

    /// The time that a move adds.
    pub fn increment(self) -> Duration {
        self.increment
    }

    /// The nearest control with whole seconds for the game.
    fn rounded(self) -> Self {
        Self { base: Duration::from_secs(self.base.as_secs_f64().round().max(1.0) as u64), ..self }
    }

    fn increment_seconds(self) -> f64 {
        self.increment.as_millis() as f64 / 1e3
    }

    /// `None` if either is out of range.
    fn from_seconds(base: f64, increment: f64) -> Option<Self> {
        let to_the_millisecond = |seconds: f64| {
            (seconds >= 0.0).then(|| Duration::from_millis((seconds * 1e3).round() as u64))
        };
        let base = to_the_millisecond(base)?;
        let increment = to_the_millisecond(increment)?;
        (!base.is_zero() && base <= MAX_BASE && increment <= MAX_INCREMENT)
            .then_some(Self { base, increment })
    }
}

impl FromStr for TimeControl {
    type Err = InvalidTimeControl;

    fn from_str(text: &str) -> Result<Self, InvalidTimeControl> {
        let (minutes, seconds) = text.split_once(['+', '|']).unwrap_or((text, "0"));
        let (numerator, denominator) = read_fraction(minutes)?;
        let increment = read_fraction(seconds).map(|(above, below)| above / below)?;
        let control = |minutes: f64| {
            Self::from_seconds(minutes * 60.0, increment).ok_or(InvalidTimeControl::Unreadable)
        };
        if minutes.contains('/') && numerator >= MIN_MOVES_IN_A_PERIOD {
            return Err(InvalidTimeControl::MovesInMinutes(control(denominator)?));
        }
        control(numerator / denominator)
    }
}

/// The numerator and denominator of `1/4`, or of a number alone.
fn read_fraction(text: &str) -> Result<(f64, f64), InvalidTimeControl> {
    let number = |text: &str| text.trim().parse().map_err(|_| InvalidTimeControl::Unreadable);
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    Ok((number(numerator)?, number(denominator)?))
}

impl fmt::Display for TimeControl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let minutes = (self.base.as_secs_f64() / 60.0 * 1e4).round() / 1e4;
        write!(formatter, "{minutes}+{}", self.increment_seconds())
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
            ("0.01", "0.01+0", "1+0"),
            ("1/7+0.5", "0.1429+0.5", "9+0.5"),
            ("1440+3600", "1440+3600", "86400+3600"),
        ] {
            let control: TimeControl = typed.parse().unwrap();
            let mut tags = Tags::default();
            control.write_tags(&mut tags);
            assert_eq!((&*control.to_string(), tags.get(TAG)), (shown, Some(tag)));
            assert_eq!(TimeControl::from_tags(&tags), Some(control));
        }
    }

    #[test]
    fn senseless_controls_are_refused() {
        for typed in ["", "0+2", "-5", "5+-1", "5+", "NaN", "inf", "1/0", "1441", "5+3601", "5:00"]
        {
            assert_eq!(
                typed.parse::<TimeControl>(),
                Err(InvalidTimeControl::Unreadable),
                "{typed}"
            );
        }
        for tag in ["-", "?", "40/7200:3600", "1/86400"] {
            let mut tags = Tags::default();
            tags.set(TAG, tag);
            assert_eq!(TimeControl::from_tags(&tags), None, "{tag}");
        }
    }

    #[test]
    fn moves_in_minutes_are_not_taken_for_a_fraction() {
        for (typed, meant) in [("40/90+30", "90+30"), ("40 / 120", "120+0"), ("30/30|5", "30+5")] {
            let error = typed.parse::<TimeControl>().unwrap_err().to_string();
            assert!(error.ends_with(&format!("try {meant}")), "{error}");
        }
    }
}
