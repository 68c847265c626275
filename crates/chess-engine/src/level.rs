//! How well the engine plays: eight numbered levels, and any rating between them.

use std::fmt;
use std::str::FromStr;

use chess_core::excerpt;

/// How well the engine plays: like a person of some rating, or as well as it can.
///
/// Eight levels have numbers. The text form, which saved games keep, is that number, or else the
/// rating. People are shown the [`label`](Self::label).
///
/// ```
/// use chess_engine::Level;
///
/// assert_eq!(Level::rated(1000), Level::new(3));
/// assert_eq!("3".parse::<Level>()?.label(), "level 3, rated 1000");
/// assert_eq!("1450".parse::<Level>()?.label(), "rated 1450");
/// # Ok::<(), chess_engine::InvalidLevel>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u16);

/// Text that names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a level from 1 to 8 or a rating from 400 to 2400")]
pub struct InvalidLevel(String);

/// The numbered levels, with their names and descriptions.
const NUMBERED: [(Level, &str, &str); 8] = [
    (Level::WEAKEST, "Beginner", "often leaves pieces to be taken"),
    (Level(700), "Novice", "plays the first move that looks good"),
    (Level::CASUAL, "Casual", "sees plain threats, misses combinations"),
    (Level(1300), "Keen", "sees simple tactics, slips now and then"),
    (Level(1600), "Steady", "seldom gives anything away"),
    (Level(1900), "Strong", "punishes loose play"),
    (Level(2300), "Fierce", "calculates several moves ahead"),
    (Level::FULL, "Full", "plays as well as it can"),
];

impl Level {
    /// The lowest rating that the engine can play at.
    pub const MIN_RATING: u16 = 400;
    /// The highest rating short of [full strength](Self::FULL).
    pub const MAX_RATING: u16 = 2400;

    /// Level 1, for someone who has just learnt the moves.
    pub const WEAKEST: Self = Self(Self::MIN_RATING);
    /// Level 3, which suits a casual player.
    pub const CASUAL: Self = Self(1000);
    /// Level 8: nothing held back.
    pub const FULL: Self = Self(u16::MAX);

    /// The level with this number, if it is from 1 to 8.
    pub const fn new(number: u8) -> Option<Self> {
        if matches!(number, 1..=8) { Some(NUMBERED[number as usize - 1].0) } else { None }
    }

    /// The level of a person with this lichess blitz rating, if it is from 400 to 2400.
    pub const fn rated(rating: u16) -> Option<Self> {
        if matches!(rating, Self::MIN_RATING..=Self::MAX_RATING) {
            Some(Self(rating))
        } else {
            None
        }
    }

    /// The eight numbered levels, weakest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        NUMBERED.into_iter().map(|(level, ..)| level)
    }

    /// From 1 to 8, unless it lies between the numbered levels.
    pub fn number(self) -> Option<u8> {
        Self::all().zip(1..).find_map(|(level, number)| (level == self).then_some(number))
    }

    /// From 400 to 2400. Full strength has no rating.
    pub fn rating(self) -> Option<u16> {
        (self != Self::FULL).then_some(self.0)
    }

    /// The next numbered level up, if there is one.
    pub fn stronger(self) -> Option<Self> {
        Self::all().find(|&level| level > self)
    }

    /// The next numbered level down, if there is one.
    pub fn weaker(self) -> Option<Self> {
        Self::all().rfind(|&level| level < self)
    }

    /// What people are shown: "level 3, rated 1000", "rated 1450" or "level 8, full strength".
    pub fn label(self) -> String {
        let strength =
            self.rating().map_or("full strength".into(), |rating| format!("rated {rating}"));
        match self.number() {
            Some(number) => format!("level {number}, {strength}"),
            None => strength,
        }
    }

    /// One word for a menu, such as "Casual". A rating has that of the nearest numbered level.
    pub fn name(self) -> &'static str {
        NUMBERED[self.nearest()].1
    }

    /// How it plays, in at most 40 ASCII characters, such as "often leaves pieces to be taken".
    pub fn description(self) -> &'static str {
        NUMBERED[self.nearest()].2
    }

    fn nearest(self) -> usize {
        (0..NUMBERED.len()).min_by_key(|&index| NUMBERED[index].0.0.abs_diff(self.0)).unwrap_or(0)
    }
}

/// The default is [`Level::CASUAL`].
impl Default for Level {
    fn default() -> Self {
        Self::CASUAL
    }
}

/// Reads a number from 1 to 8, or a rating.
impl FromStr for Level {
    type Err = InvalidLevel;

    fn from_str(text: &str) -> Result<Self, InvalidLevel> {
        let numbered = text.parse().ok().and_then(Self::new);
        let level = numbered.or_else(|| text.parse().ok().and_then(Self::rated));
        level.ok_or_else(|| InvalidLevel(excerpt(text.as_bytes())))
    }
}

/// Writes the number or, if there is none, the rating.
impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().map_or(self.0, u16::from).fmt(formatter)
    }
}
