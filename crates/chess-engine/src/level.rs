//! The eight levels, and what holds each one back.

use std::fmt;
use std::str::FromStr;

use chess_core::excerpt;

/// How well the engine plays, from 1 to 8. It parses from and prints as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// Text that names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a level from 1 to 8")]
pub struct InvalidLevel(String);

impl Level {
    /// Level 1, for someone who has just learnt the moves.
    pub const WEAKEST: Self = Self(1);
    /// Level 3, which suits a casual player.
    pub const CASUAL: Self = Self(3);
    /// Level 8: nothing held back.
    pub const FULL: Self = Self(8);

    /// The level with this number, if it is from 1 to 8.
    pub const fn new(number: u8) -> Option<Self> {
        if matches!(number, 1..=8) { Some(Self(number)) } else { None }
    }

    /// Every level, weakest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (Self::WEAKEST.0..=Self::FULL.0).map(Self)
    }

    /// From 1 to 8.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// One word for a menu, such as "Casual".
    pub const fn name(self) -> &'static str {
        NAMES[self.0 as usize - 1].0
    }

    /// How it plays, in at most 40 ASCII characters, such as "often leaves pieces to be taken".
    pub const fn description(self) -> &'static str {
        NAMES[self.0 as usize - 1].1
    }

    pub(super) const fn skill(self) -> Skill {
        SKILLS[self.0 as usize - 1]
    }
}

const NAMES: [(&str, &str); 8] = [
    ("Beginner", "often leaves pieces to be taken"),
    ("Novice", "looks one move ahead, not always well"),
    ("Casual", "sees most threats, misses combinations"),
    ("Keen", "sees simple tactics, slips now and then"),
    ("Steady", "seldom gives anything away"),
    ("Strong", "punishes loose play"),
    ("Fierce", "calculates several moves ahead"),
    ("Full", "plays as well as it can"),
];

/// What holds a level back.
#[derive(Clone, Copy)]
pub(super) struct Skill {
    /// The most plies it looks ahead.
    pub(super) depth: u8,
    /// The most positions it visits.
    pub(super) nodes: u64,
    /// How many moves in a thousand it fails to notice, its own and its opponent's alike.
    pub(super) oversights: u64,
    /// The most centipawns by which it favours a move for no reason.
    pub(super) whim: i32,
}

const SKILLS: [Skill; 8] = [
    Skill { depth: 1, nodes: 2_000, oversights: 860, whim: 60 },
    Skill { depth: 1, nodes: 2_000, oversights: 470, whim: 50 },
    Skill { depth: 2, nodes: 2_000, oversights: 230, whim: 40 },
    Skill { depth: 3, nodes: 2_000, oversights: 80, whim: 30 },
    Skill { depth: 5, nodes: 2_000, oversights: 12, whim: 25 },
    Skill { depth: 6, nodes: 3_000, oversights: 0, whim: 20 },
    Skill { depth: 12, nodes: 12_000, oversights: 0, whim: 10 },
    Skill { depth: u8::MAX, nodes: u64::MAX, oversights: 0, whim: 0 },
];

/// The default is [`Level::CASUAL`].
impl Default for Level {
    fn default() -> Self {
        Self::CASUAL
    }
}

impl FromStr for Level {
    type Err = InvalidLevel;

    fn from_str(text: &str) -> Result<Self, InvalidLevel> {
        text.parse().ok().and_then(Self::new).ok_or_else(|| InvalidLevel(excerpt(text.as_bytes())))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
