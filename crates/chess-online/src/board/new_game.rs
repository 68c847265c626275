//! A game to ask for, and which games lichess allows to programs other than its own.

use std::time::Duration;

use chess_core::Color;
use chess_study::filter::Speed;

use super::pace::Pace;
use crate::site::UserName;

const LONGEST_INITIAL: Duration = Duration::from_secs(180 * 60);
const DAYS: [u32; 7] = [1, 2, 3, 5, 7, 10, 14];

/// Whom to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opponent {
    /// Whoever takes up a seek.
    Anyone,
    /// This user, by a challenge.
    User(UserName),
    /// lichess's AI, at a level from 1 to 8.
    Ai(u8),
}

/// The terms of a game that is to be offered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewGame {
    /// Whom to play.
    pub opponent: Opponent,
    /// The clock.
    pub pace: Pace,
    /// The user's colour; `None` leaves it to chance.
    pub side: Option<Color>,
    /// Whether ratings are at stake.
    pub rated: bool,
    /// Whether the first rank is shuffled.
    pub chess960: bool,
}

/// Why a game cannot be played from here.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Forbidden {
    /// A seek at this pace would be blitz or bullet.
    #[error(
        "lichess lets other programs seek only rapid or slower games, such as 8+0 or 5+5, and \
         {0} is faster; blitz is allowed in a challenge and against its AI"
    )]
    TooFastToSeek(Pace),
    /// This pace is bullet.
    #[error(
        "lichess does not let other programs play bullet, which {0} is; the fastest allowed is \
         blitz, such as 3+0"
    )]
    Bullet(Pace),
    /// The clock starts with too much, or with part of a second.
    #[error("a clock on lichess starts with whole seconds, up to 180 minutes")]
    Initial,
    /// The clock of a challenge starts with a time that lichess does not list.
    #[error("the clock of a challenge starts with whole minutes, or 0.25, 0.5, 0.75 or 1.5")]
    ChallengeInitial,
    /// The increment is more than this many seconds, or has part of one.
    #[error("the increment of such a game on lichess is whole seconds, up to {0}")]
    Increment(u64),
    /// lichess does not have this number of days.
    #[error("a correspondence game on lichess has 1, 2, 3, 5, 7, 10 or 14 days a move")]
    Days,
    /// A seek has no limit of time.
    #[error("a seek on lichess needs a clock, or days a move")]
    UnlimitedSeek,
    /// A correspondence seek names a colour, for which lichess's request has no field.
    #[error("a correspondence seek on lichess cannot choose a side; a challenge can")]
    SideOfCorrespondenceSeek,
    /// The AI has no such level.
    #[error("lichess's AI has the levels 1 to 8")]
    Level,
    /// A game against the AI is to be rated.
    #[error("a game against lichess's AI cannot be rated")]
    RatedAi,
    /// The game is of this variant.
    #[error("{0} cannot be played here, only standard chess and Chess960")]
    Variant(String),
}

impl NewGame {
    /// Whether lichess would allow it. No request is made.
    ///
    /// # Errors
    ///
    /// With the reason, if it would not.
    pub fn check(&self) -> Result<(), Forbidden> {
        if let Opponent::Ai(level) = self.opponent {
            if !(1..=8).contains(&level) {
                return Err(Forbidden::Level);
            }
            if self.rated {
                return Err(Forbidden::RatedAi);
            }
        }
        let is_seek = self.opponent == Opponent::Anyone;
        match self.pace {
            Pace::Clock { initial, increment } => self.check_clock(initial, increment),
            Pace::Days(days) if !DAYS.contains(&days) => Err(Forbidden::Days),
            Pace::Days(_) if is_seek && self.side.is_some() => {
                Err(Forbidden::SideOfCorrespondenceSeek)
            }
            Pace::Unlimited if is_seek => Err(Forbidden::UnlimitedSeek),
            Pace::Days(_) | Pace::Unlimited => Ok(()),
        }
    }

    fn check_clock(&self, initial: Duration, increment: Duration) -> Result<(), Forbidden> {
        let is_seek = self.opponent == Opponent::Anyone;
        if is_seek && self.pace.speed() < Speed::Rapid {
            return Err(Forbidden::TooFastToSeek(self.pace));
        }
        check_not_bullet(self.pace)?;
        if initial > LONGEST_INITIAL || initial.subsec_nanos() != 0 {
            return Err(Forbidden::Initial);
        }
        let seconds = initial.as_secs();
        let is_listed = seconds.is_multiple_of(60) || [15, 30, 45, 90].contains(&seconds);
        if matches!(self.opponent, Opponent::User(_)) && !is_listed {
            return Err(Forbidden::ChallengeInitial);
        }
        let longest_increment = if is_seek { 180 } else { 60 };
        if increment.as_secs() > longest_increment || increment.subsec_nanos() != 0 {
            return Err(Forbidden::Increment(longest_increment));
        }
        Ok(())
    }

    /// The fields of the request that makes it.
    pub(super) fn form(&self) -> Vec<(&'static str, String)> {
        let variant = if self.chess960 { "chess960" } else { "standard" };
        let mut form = vec![("variant", variant.to_owned())];
        match self.opponent {
            Opponent::Ai(level) => form.push(("level", level.to_string())),
            Opponent::Anyone | Opponent::User(_) => form.push(("rated", self.rated.to_string())),
        }
        match self.pace {
            Pace::Clock { initial, increment } if self.opponent == Opponent::Anyone => {
                form.push(("time", (initial.as_secs_f64() / 60.0).to_string()));
                form.push(("increment", increment.as_secs().to_string()));
            }
            Pace::Clock { initial, increment } => {
                form.push(("clock.limit", initial.as_secs().to_string()));
                form.push(("clock.increment", increment.as_secs().to_string()));
            }
            Pace::Days(days) => form.push(("days", days.to_string())),
            Pace::Unlimited => {}
        }
        if let Some(side) = self.side {
            form.push(("color", side.adjective().to_owned()));
        }
        form
    }
}

pub(super) fn check_not_bullet(pace: Pace) -> Result<(), Forbidden> {
    if pace.speed() < Speed::Blitz {
        return Err(Forbidden::Bullet(pace));
    }
    Ok(())
}
