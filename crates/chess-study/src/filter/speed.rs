//! How fast a game was played, as the sites class it.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use chess_core::excerpt;
use chess_core::live::TimeControl;
use chess_core::pgn::Tags;

/// A class of time controls. It prints as and parses from its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speed {
    /// Under 30 seconds a side for forty moves.
    UltraBullet,
    /// Under 3 minutes.
    Bullet,
    /// Under 8 minutes, or on chess.com 10.
    Blitz,
    /// Under 25 minutes, or on chess.com any longer clock.
    Rapid,
    /// Any longer clock.
    Classical,
    /// Days for a move.
    Correspondence,
}

/// A name that is no [`Speed`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not ultrabullet, bullet, blitz, rapid, classical or correspondence")]
pub struct UnknownSpeed(String);

impl Speed {
    /// Every speed, the fastest first.
    pub const ALL: [Self; 6] = [
        Self::UltraBullet,
        Self::Bullet,
        Self::Blitz,
        Self::Rapid,
        Self::Classical,
        Self::Correspondence,
    ];

    /// The speed of the game with these `tags`; `None` if it had no clock, or names none.
    pub fn of(tags: &Tags) -> Option<Self> {
        let site = tags.get("Site").unwrap_or_default().to_lowercase();
        let Some(control) = TimeControl::from_tags(tags) else {
            return match tags.get("TimeControl")?.split_once('/') {
                Some(("1", _)) => Some(Self::Correspondence),
                Some(_) => Some(Self::Classical),
                None => site.contains("lichess.org").then_some(Self::Correspondence),
            };
        };
        if site.contains("chess.com") {
            return Some(match seconds_for_forty_moves(control.base(), control.increment()) {
                ..180 => Self::Bullet,
                180..600 => Self::Blitz,
                600.. => Self::Rapid,
            });
        }
        Some(Self::of_clock(control.base(), control.increment()))
    }

    /// lichess's class for a clock that starts with `base`, and to which a move adds `increment`.
    pub fn of_clock(base: Duration, increment: Duration) -> Self {
        match seconds_for_forty_moves(base, increment) {
            ..30 => Self::UltraBullet,
            30..180 => Self::Bullet,
            180..480 => Self::Blitz,
            480..1500 => Self::Rapid,
            1500.. => Self::Classical,
        }
    }

    /// Its name, such as `blitz`.
    pub fn name(self) -> &'static str {
        match self {
            Self::UltraBullet => "ultrabullet",
            Self::Bullet => "bullet",
            Self::Blitz => "blitz",
            Self::Rapid => "rapid",
            Self::Classical => "classical",
            Self::Correspondence => "correspondence",
        }
    }
}

fn seconds_for_forty_moves(base: Duration, increment: Duration) -> u64 {
    base.saturating_add(increment.saturating_mul(40)).as_secs()
}

impl fmt::Display for Speed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// chess.com's word for correspondence, `daily`, will do too.
impl FromStr for Speed {
    type Err = UnknownSpeed;

    fn from_str(name: &str) -> Result<Self, UnknownSpeed> {
        if name.eq_ignore_ascii_case("daily") {
            return Ok(Self::Correspondence);
        }
        let found = Self::ALL.into_iter().find(|speed| speed.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| UnknownSpeed(excerpt(name.as_bytes())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_site_has_its_own_classes() {
        let lichess = "https://lichess.org/abcdefgh";
        for (site, control, speed) in [
            (lichess, "15+0", "ultrabullet"),
            (lichess, "120+1", "bullet"),
            (lichess, "180+0", "blitz"),
            (lichess, "300+5", "rapid"),
            (lichess, "1800+0", "classical"),
            (lichess, "-", "correspondence"),
            ("Chess.com", "300+5", "blitz"),
            ("Chess.com", "1800", "rapid"),
            ("Chess.com", "1/86400", "daily"),
            ("Oakby", "40/7200:3600", "classical"),
            ("Oakby", "-", "none"),
        ] {
            let mut tags = Tags::default();
            tags.set("Site", site);
            tags.set("TimeControl", control);
            assert_eq!(Speed::of(&tags), speed.parse().ok(), "{site} {control}");
        }
    }
}
