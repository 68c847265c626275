//! Which scores compete with each other.

use std::fmt;
use std::str::FromStr;

use crate::campaign::Chapter;
use crate::{BadValue, Daily, Difficulty, Level, Rival, Ruleset, Settings, campaign};

/// The settings of a table, under the name of their difficulty if they have one.
///
/// The named ones sort first, and equal settings are equal however they were spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NamedSettings {
    /// Exactly those of a difficulty.
    Named(Difficulty),
    /// Any others.
    Custom(Settings),
}

impl From<Settings> for NamedSettings {
    fn from(settings: Settings) -> Self {
        let named = settings.difficulty().filter(|difficulty| difficulty.settings() == settings);
        named.map_or(Self::Custom(settings), Self::Named)
    }
}

impl NamedSettings {
    fn parse(text: &str) -> Option<Self> {
        text.parse().map(Self::Named).or_else(|_| text.parse::<Settings>().map(Self::from)).ok()
    }
}

impl fmt::Display for NamedSettings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(difficulty) => difficulty.fmt(formatter),
            Self::Custom(settings) => settings.fmt(formatter),
        }
    }
}

/// A score table. Tables sort in the order of the variants.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TableId {
    /// `normal`, or `30x30-o10-t120-wrap`.
    Classic(NamedSettings),
    /// `arcade-normal`.
    Arcade(NamedSettings),
    /// `duel-hard` against that rival, or `duel-friend`; other settings than `normal` follow.
    Duel(Option<Rival>, NamedSettings),
    /// `campaign-7`.
    Campaign(usize),
    /// `level-` and a [level's id](Level::id).
    Level(String),
    /// `daily-2027-01-31`.
    Daily(Daily),
}

const USUAL: NamedSettings = NamedSettings::Named(Difficulty::Normal);
const FRIEND: &str = "friend";

impl TableId {
    /// The table of games under `ruleset`. A duel's also depends on who the `rival` is.
    pub fn of(ruleset: &Ruleset, rival: Option<Rival>) -> Self {
        match ruleset {
            &Ruleset::Classic(settings) => Self::Classic(settings.into()),
            &Ruleset::Arcade(settings) => Self::Arcade(settings.into()),
            &Ruleset::Duel(settings) => Self::Duel(rival, settings.into()),
            Ruleset::Level(level) => {
                campaign::number_of(level).map_or_else(|| Self::Level(level.id()), Self::Campaign)
            }
        }
    }

    /// The chapter of its level, if that is one of the campaign.
    pub fn chapter(&self) -> Option<Chapter> {
        if let &Self::Campaign(number) = self { Chapter::of(number) } else { None }
    }

    fn parse(text: &str) -> Option<Self> {
        Some(match text.split_once('-').unwrap_or((text, "normal")) {
            ("arcade", rest) => Self::Arcade(NamedSettings::parse(rest)?),
            ("duel", rest) => {
                let (opponent, settings) = rest.split_once('-').unwrap_or((rest, "normal"));
                let rival = if opponent == FRIEND { None } else { Some(opponent.parse().ok()?) };
                Self::Duel(rival, NamedSettings::parse(settings)?)
            }
            ("campaign", number) => Self::Campaign(number.parse().ok()?),
            ("level", id) => Self::Level(Level::is_id(id).then(|| id.to_owned())?),
            ("daily", date) => Self::Daily(Daily::new(date.parse().ok()?)),
            _ => Self::Classic(NamedSettings::parse(text)?),
        })
    }
}

impl FromStr for TableId {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        Self::parse(&text.to_lowercase()).ok_or_else(|| {
            let examples =
                "normal, 30x30-o10-t120-wrap, arcade-hard, campaign-7 or daily-2027-01-31";
            BadValue::new(format!("a table such as {examples}"), text)
        })
    }
}

impl fmt::Display for TableId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Classic(settings) => settings.fmt(formatter),
            Self::Arcade(settings) => write!(formatter, "arcade-{settings}"),
            Self::Duel(rival, settings) => {
                write!(formatter, "duel-{}", rival.map_or(FRIEND, Rival::name))?;
                if *settings == USUAL { Ok(()) } else { write!(formatter, "-{settings}") }
            }
            Self::Campaign(number) => write!(formatter, "campaign-{number}"),
            Self::Level(id) => write!(formatter, "level-{id}"),
            Self::Daily(daily) => write!(formatter, "daily-{}", daily.date()),
        }
    }
}
