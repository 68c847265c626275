//! The levels that come with the game, and the order in which they open.
//!
//! Progress and score tables go by a level's number, so a level keeps its place and new ones go last.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use crate::Level;

/// How many levels that are not cleared can be played, so that one hard level stops nobody.
const OPEN_AHEAD: usize = 3;

const TEXTS: &[&str] = &[
    include_str!("../levels/01-first-bite.txt"),
    include_str!("../levels/02-pillars.txt"),
    include_str!("../levels/03-the-fence.txt"),
    include_str!("../levels/04-two-rooms.txt"),
    include_str!("../levels/05-no-edges.txt"),
    include_str!("../levels/06-the-pond.txt"),
    include_str!("../levels/07-big-appetite.txt"),
    include_str!("../levels/08-wormhole.txt"),
    include_str!("../levels/09-high-street.txt"),
    include_str!("../levels/10-one-way.txt"),
    include_str!("../levels/11-slalom.txt"),
    include_str!("../levels/12-four-rooms.txt"),
    include_str!("../levels/13-staircase.txt"),
    include_str!("../levels/14-tightrope.txt"),
    include_str!("../levels/15-whirlpool.txt"),
    include_str!("../levels/16-orchard.txt"),
    include_str!("../levels/17-islands.txt"),
    include_str!("../levels/18-roundabout.txt"),
    include_str!("../levels/19-keyholes.txt"),
    include_str!("../levels/20-back-alleys.txt"),
    include_str!("../levels/21-racetrack.txt"),
    include_str!("../levels/22-figure-of-eight.txt"),
    include_str!("../levels/23-hall-of-mirrors.txt"),
    include_str!("../levels/24-tight-squeeze.txt"),
    include_str!("../levels/25-clockwork.txt"),
    include_str!("../levels/26-labyrinth.txt"),
    include_str!("../levels/27-python.txt"),
    include_str!("../levels/28-serpents-lair.txt"),
];

/// A few levels in a row that share a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chapter {
    /// Brick walls.
    Yard,
    /// Water.
    Marsh,
    /// Houses.
    Town,
    /// Trees.
    Woods,
    /// Sand.
    Shore,
    /// Ice.
    Glacier,
    /// Crystal.
    Lair,
}

impl Chapter {
    /// All of them, in order.
    pub const ALL: [Self; 7] =
        [Self::Yard, Self::Marsh, Self::Town, Self::Woods, Self::Shore, Self::Glacier, Self::Lair];
    /// How many levels each has.
    pub const LENGTH: usize = 4;

    /// The chapter of the level with that number.
    pub fn of(number: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|chapter| chapter.numbers().contains(&number))
    }

    /// The numbers of its levels.
    pub fn numbers(self) -> RangeInclusive<usize> {
        let before = self as usize * Self::LENGTH;
        before + 1..=before + Self::LENGTH
    }

    /// Its title.
    pub fn name(self) -> &'static str {
        match self {
            Self::Yard => "The Yard",
            Self::Marsh => "The Marsh",
            Self::Town => "The Town",
            Self::Woods => "The Woods",
            Self::Shore => "The Shore",
            Self::Glacier => "The Glacier",
            Self::Lair => "The Lair",
        }
    }
}

/// Every level, in order. Their numbers count from 1.
///
/// # Panics
///
/// If one of them has a fault, which the tests rule out.
pub fn levels() -> &'static [Level] {
    static LEVELS: LazyLock<Vec<Level>> = LazyLock::new(|| {
        TEXTS.iter().map(|text| text.parse().expect("a built-in level is sound")).collect()
    });
    &LEVELS
}

/// The level with that number.
pub fn level(number: usize) -> Option<&'static Level> {
    levels().get(number.checked_sub(1)?)
}

/// The number of the level that plays as `level` does.
pub fn number_of(level: &Level) -> Option<usize> {
    let id = level.id();
    levels().iter().position(|own| own.id() == id).map(|index| index + 1)
}

/// Whether the level with that `number` can be played, given which are cleared.
pub fn is_open(number: usize, is_cleared: impl Fn(usize) -> bool) -> bool {
    is_cleared(number) || (1..number).filter(|&earlier| !is_cleared(earlier)).count() < OPEN_AHEAD
}
