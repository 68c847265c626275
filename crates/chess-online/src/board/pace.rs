//! How much time the players of a game have.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use chess_core::live::TimeControl;
use chess_study::filter::Speed;

/// A clock, or days for each move. It prints as `10+5`, `3 days` or `unlimited`, and reads the same.
///
/// ```
/// use chess_online::board::Pace;
///
/// assert_eq!("3d".parse(), Ok(Pace::Days(3)));
/// assert_eq!("1.5+10".parse::<Pace>()?.to_string(), "1.5+10");
/// # Ok::<(), chess_online::board::InvalidPace>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// A game in real time.
    Clock {
        /// The time that each side starts with, which may be none.
        initial: Duration,
        /// The time that a move adds.
        increment: Duration,
    },
    /// A correspondence game with this many days for a move.
    Days(u32),
    /// A correspondence game with no limit.
    Unlimited,
}

/// Text that is no pace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a clock is minutes + seconds a move, such as 10+5, or days a move, such as 3d")]
pub struct InvalidPace;

impl Pace {
    /// The class in which lichess counts it.
    pub fn speed(self) -> Speed {
        match self {
            Self::Clock { initial, increment } => Speed::of_clock(initial, increment),
            Self::Days(_) | Self::Unlimited => Speed::Correspondence,
        }
    }
}

impl From<TimeControl> for Pace {
    fn from(control: TimeControl) -> Self {
        Self::Clock { initial: control.base(), increment: control.increment() }
    }
}

impl FromStr for Pace {
    type Err = InvalidPace;

    fn from_str(text: &str) -> Result<Self, InvalidPace> {
        let text = text.trim().to_ascii_lowercase();
        if text == "unlimited" {
            return Ok(Self::Unlimited);
        }
        if let Some(days) = ["days", "day", "d"].iter().find_map(|unit| text.strip_suffix(unit)) {
            return days.trim().parse().map(Self::Days).map_err(|_| InvalidPace);
        }
        // lichess has clocks of increment alone, which our own games do not.
        if let Some(seconds) = text.strip_prefix("0+") {
            let increment = seconds.parse::<u32>().map_err(|_| InvalidPace)?;
            let increment = Duration::from_secs(increment.into());
            return Ok(Self::Clock { initial: Duration::ZERO, increment });
        }
        text.parse::<TimeControl>().map(Self::from).map_err(|_| InvalidPace)
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match self {
            Self::Clock { initial, increment } => {
                let minutes = (initial.as_secs_f64() / 60.0 * 100.0).round() / 100.0;
                format!("{minutes}+{}", increment.as_secs_f64())
            }
            Self::Days(1) => "1 day".to_owned(),
            Self::Days(days) => format!("{days} days"),
            Self::Unlimited => "unlimited".to_owned(),
        })
    }
}
