//! Which game is being played.

use std::fmt;

use crate::{Level, Settings};

/// The rules of a game and what they are played on. With a seed, it says all about a game but the
/// turns. Stored replays name a ruleset, so none ever changes: other rules are another variant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruleset {
    /// One snake and one apple, until the board is full.
    Classic(Settings),
    /// Classic play with [bonus food, a multiplier and a dash](crate::Arcade).
    Arcade(Settings),
    /// [Two snakes](crate::Duel), over several rounds.
    Duel(Settings),
    /// A maze that someone drew.
    Level(Level),
}

impl Ruleset {
    /// The name in lower case.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Classic(_) => "classic",
            Self::Arcade(_) => "arcade",
            Self::Duel(_) => "duel",
            Self::Level(_) => "level",
        }
    }

    /// The settings from which the board is generated; a level has none.
    pub fn settings(&self) -> Option<Settings> {
        match *self {
            Self::Classic(settings) | Self::Arcade(settings) | Self::Duel(settings) => {
                Some(settings)
            }
            Self::Level(_) => None,
        }
    }

    /// The level, if the board is one.
    pub fn level(&self) -> Option<&Level> {
        match self {
            Self::Level(level) => Some(level),
            _ => None,
        }
    }

    /// How many apples clear the board, if it is a level that has a [target](Level::target).
    pub fn target(&self) -> Option<u32> {
        self.level()?.target()
    }

    /// The seed of every attempt, if the board is a level that has [one](Level::seed).
    pub fn fixed_seed(&self) -> Option<u64> {
        self.level()?.seed()
    }
}

impl From<Settings> for Ruleset {
    fn from(settings: Settings) -> Self {
        Self::Classic(settings)
    }
}

impl From<Level> for Ruleset {
    fn from(level: Level) -> Self {
        Self::Level(level)
    }
}

impl fmt::Display for Ruleset {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Classic(settings) => settings.fmt(formatter),
            Self::Arcade(settings) | Self::Duel(settings) => {
                write!(formatter, "{} {settings}", self.name())
            }
            Self::Level(level) => write!(formatter, "level \"{}\"", level.name()),
        }
    }
}
