//! What a player chooses about a game. Every value here is valid by construction.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use crate::{BadValue, Position, grid};

/// A board's width and height in cells. Both are even, since boards are made of 2×2 blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    width: u16,
    height: u16,
}

impl Size {
    /// The allowed lengths of a side.
    pub const SIDES: RangeInclusive<u16> = 8..=200;
    /// The size of the three named difficulties, which fills a window of 80×24.
    pub const STANDARD: Self = Self { width: 38, height: 20 };

    /// That size, if both sides are even and within [`SIDES`](Self::SIDES).
    pub fn new(width: u16, height: u16) -> Option<Self> {
        let size = Self::at_most(width, height);
        (size == Self { width, height }).then_some(size)
    }

    /// The largest size within `width` and `height`, taking the shortest side where none fits.
    pub fn at_most(width: u16, height: u16) -> Self {
        let side = |length: u16| length.clamp(*Self::SIDES.start(), *Self::SIDES.end()) / 2 * 2;
        Self { width: side(width), height: side(height) }
    }

    /// The number of columns.
    pub const fn width(self) -> u16 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> u16 {
        self.height
    }

    /// Every cell, row by row.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        grid::positions(self.width, self.height)
    }

    pub(crate) fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// Where `position` comes in [`positions`](Self::positions).
    pub(crate) fn index(self, position: Position) -> usize {
        usize::from(position.y()) * usize::from(self.width) + usize::from(position.x())
    }
}

impl FromStr for Size {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        text.split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Self::new(width.parse().ok()?, height.parse().ok()?))
            .ok_or_else(|| {
                let (least, most) = Self::SIDES.into_inner();
                BadValue::new(format!("WxH with even sides from {least} to {most}"), text)
            })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

/// How much of a board is obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Density(u16);

impl Density {
    /// The allowed percentages.
    pub const PERCENT: RangeInclusive<u16> = 0..=30;

    /// That density, if it is within [`PERCENT`](Self::PERCENT).
    pub fn new(percent: u16) -> Option<Self> {
        Self::PERCENT.contains(&percent).then_some(Self(percent))
    }

    /// The share of the cells, in percent.
    pub const fn percent(self) -> u16 {
        self.0
    }
}

impl FromStr for Density {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        number_with_unit(text, "%", "percent", Self::PERCENT).map(Self)
    }
}

impl fmt::Display for Density {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The time between two steps at the start of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pace(u16);

impl Pace {
    /// The allowed times.
    pub const MILLISECONDS: RangeInclusive<u16> = 10..=2000;

    /// That pace, if it is within [`MILLISECONDS`](Self::MILLISECONDS).
    pub fn new(milliseconds: u16) -> Option<Self> {
        Self::MILLISECONDS.contains(&milliseconds).then_some(Self(milliseconds))
    }

    /// The time between the first steps.
    pub const fn milliseconds(self) -> u16 {
        self.0
    }

    /// The time between steps after eating `apples`: 80% after 50, and never below 60%.
    pub(crate) fn interval(self, apples: u32) -> Duration {
        let start = Duration::from_millis(self.0.into());
        start * 3 / 5 + start * 20 / (50 + apples)
    }
}

impl FromStr for Pace {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        number_with_unit(text, "ms", "milliseconds", Self::MILLISECONDS).map(Self)
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

fn number_with_unit(
    text: &str,
    symbol: &str,
    unit: &str,
    range: RangeInclusive<u16>,
) -> Result<u16, BadValue> {
    let number = text.strip_suffix(symbol).unwrap_or(text).parse().ok();
    number.filter(|number| range.contains(number)).ok_or_else(|| {
        BadValue::new(
            format!("a whole number from {} to {} {unit}", range.start(), range.end()),
            text,
        )
    })
}

/// A named pair of pace and density. Score tables carry these names, so the pairs never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    /// 160 ms and no obstacles.
    Easy,
    /// 120 ms and 5% obstacles.
    Normal,
    /// 80 ms and 12% obstacles.
    Hard,
}

impl Difficulty {
    /// All three, easiest first.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }

    /// This difficulty on a board of the standard size, with walls.
    pub const fn settings(self) -> Settings {
        let (milliseconds, percent) = match self {
            Self::Easy => (160, 0),
            Self::Normal => (120, 5),
            Self::Hard => (80, 12),
        };
        Settings::new(Size::STANDARD, Density(percent), Pace(milliseconds))
    }
}

impl FromStr for Difficulty {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let named =
            Self::ALL.into_iter().find(|difficulty| difficulty.name().eq_ignore_ascii_case(text));
        named.ok_or_else(|| BadValue::new("easy, normal or hard", text))
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// Everything that makes one game harder than another. As text: `30x30-o10-t120-wrap`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Settings {
    size: Size,
    density: Density,
    pace: Pace,
    wraps: bool,
}

impl Settings {
    /// Settings for a board with walls.
    pub const fn new(size: Size, density: Density, pace: Pace) -> Self {
        Self { size, density, pace, wraps: false }
    }

    /// The same settings, with open edges or with walls.
    pub const fn with_wrap(self, wraps: bool) -> Self {
        Self { wraps, ..self }
    }

    /// The difficulty that has this pace and density, if one does.
    pub fn difficulty(self) -> Option<Difficulty> {
        Difficulty::ALL.into_iter().find(|difficulty| {
            (difficulty.settings().pace, difficulty.settings().density) == (self.pace, self.density)
        })
    }

    /// The board's size.
    pub const fn size(self) -> Size {
        self.size
    }

    /// How much of the board is obstacle.
    pub const fn density(self) -> Density {
        self.density
    }

    /// The pace at the start.
    pub const fn pace(self) -> Pace {
        self.pace
    }

    /// Whether a snake that leaves one edge comes in at the other.
    pub const fn wraps(self) -> bool {
        self.wraps
    }
}

impl FromStr for Settings {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let walled = text.strip_suffix("-wrap");
        let parts = walled.unwrap_or(text).split_once("-o");
        let (size, (density, pace)) = parts
            .and_then(|(size, rest)| Some((size, rest.split_once("-t")?)))
            .ok_or_else(|| BadValue::new("settings such as 30x30-o10-t120-wrap", text))?;
        Ok(Self::new(size.parse()?, density.parse()?, pace.parse()?).with_wrap(walled.is_some()))
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wrap = if self.wraps { "-wrap" } else { "" };
        write!(formatter, "{}-o{}-t{}{wrap}", self.size, self.density, self.pace)
    }
}
