//! The options that a GUI may set.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use chess_core::{CastlingNotation, excerpt};

use super::error::CommandError;
use crate::{Engine, Level};

/// The value of every option.
#[derive(Clone, Copy, Debug)]
pub(super) struct Options {
    pub(super) hash_mib: usize,
    pub(super) threads: usize,
    pub(super) lines: usize,
    overhead_milliseconds: usize,
    /// Whether the GUI wants a move to ponder on.
    pub(super) may_ponder: bool,
    level: usize,
    limits_strength: bool,
    rating: usize,
    is_chess960: bool,
}

/// Where an option's value is kept, and what it may be.
enum Field<'a> {
    Spin(&'a mut usize, RangeInclusive<usize>),
    Check(&'a mut bool),
}

impl Default for Options {
    fn default() -> Self {
        Self {
            hash_mib: Engine::DEFAULT_HASH_MIB,
            threads: 1,
            lines: 1,
            overhead_milliseconds: 10,
            may_ponder: false,
            level: Level::all().count(),
            limits_strength: false,
            rating: 1_500,
            is_chess960: false,
        }
    }
}

impl Options {
    /// The `option` lines that declare them all, with these values as the defaults.
    pub(super) fn declarations(mut self) -> String {
        self.fields().map(|(name, field)| format!("option name {name} type {field}")).join("\n")
    }

    /// Sets the option `name`, in any case. A bad value changes nothing.
    pub(super) fn set(&mut self, name: &str, text: &str) -> Result<(), CommandError> {
        let found = self.fields().into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        match found.ok_or_else(|| CommandError::UnknownOption(excerpt(name.as_bytes())))? {
            (name, Field::Spin(value, range)) => {
                let expected = format!("a number from {} to {}", range.start(), range.end());
                let number = text.parse().ok().filter(|number| range.contains(number));
                *value = number.ok_or_else(|| CommandError::value(name, expected, text))?;
            }
            (name, Field::Check(value)) => {
                let answer = text.to_lowercase().parse();
                *value = answer.map_err(|_| CommandError::value(name, "true or false", text))?;
            }
        }
        Ok(())
    }

    /// `UCI_LimitStrength` overrules `Level`.
    pub(super) fn level(&self) -> Level {
        let level = if self.limits_strength {
            Level::rated(self.rating as u16)
        } else {
            Level::new(self.level as u8)
        };
        level.unwrap_or(Level::FULL)
    }

    pub(super) fn overhead(&self) -> Duration {
        Duration::from_millis(self.overhead_milliseconds as u64)
    }

    pub(super) fn castling(&self) -> CastlingNotation {
        if self.is_chess960 { CastlingNotation::Chess960 } else { CastlingNotation::Standard }
    }

    fn fields(&mut self) -> [(&'static str, Field<'_>); 9] {
        let ratings = Level::MIN_RATING.into()..=Level::MAX_RATING.into();
        [
            ("Hash", Field::Spin(&mut self.hash_mib, 1..=Engine::MAX_HASH_MIB)),
            ("Threads", Field::Spin(&mut self.threads, 1..=Engine::MAX_THREADS)),
            ("MultiPV", Field::Spin(&mut self.lines, 1..=256)),
            ("Move Overhead", Field::Spin(&mut self.overhead_milliseconds, 0..=10_000)),
            ("Ponder", Field::Check(&mut self.may_ponder)),
            ("Level", Field::Spin(&mut self.level, 1..=Level::all().count())),
            ("UCI_LimitStrength", Field::Check(&mut self.limits_strength)),
            ("UCI_Elo", Field::Spin(&mut self.rating, ratings)),
            ("UCI_Chess960", Field::Check(&mut self.is_chess960)),
        ]
    }
}

impl fmt::Display for Field<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Spin(value, range) => {
                write!(formatter, "spin default {value} min {} max {}", range.start(), range.end())
            }
            Self::Check(value) => write!(formatter, "check default {value}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rating_counts_only_while_strength_is_limited() {
        let mut options = Options::default();
        options.set("uci_elo", "1450").unwrap();
        assert_eq!(options.level(), Level::FULL);
        options.set("LEVEL", "1").unwrap();
        assert_eq!(options.level().number(), Some(1));
        options.set("UCI_LimitStrength", "True").unwrap();
        assert_eq!(options.level().rating(), Some(1_450));
    }

    #[test]
    fn bad_settings_are_explained() {
        for (name, value, message) in [
            ("hash", "1025", "`Hash` needs a number from 1 to 1024, not `1025`"),
            ("Level", "", "`Level` needs a number from 1 to 8, not ``"),
            ("Ponder", "yes", "`Ponder` needs true or false, not `yes`"),
            ("Skill Level", "3", "there is no option `Skill Level`"),
        ] {
            assert_eq!(Options::default().set(name, value).unwrap_err().to_string(), message);
        }
    }
}
