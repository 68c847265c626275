//! What flags and the settings screen choose, and the file that remembers it.

use std::fmt;
use std::str::FromStr;

use cli_support::{Document, FormatError, json};
use serde::{Deserialize, Serialize};
use snake_core::{BadValue, Density, Difficulty, Pace, Size};
use terminal_session::Charset;

/// A board's size, or the wish to fill the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SizeChoice {
    Fixed(Size),
    Fit,
}

impl FromStr for SizeChoice {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        if text.eq_ignore_ascii_case("fit") {
            return Ok(Self::Fit);
        }
        text.parse().map(Self::Fixed).map_err(|error: BadValue| error.also_allowing("fit"))
    }
}

impl fmt::Display for SizeChoice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(size) => size.fmt(formatter),
            Self::Fit => formatter.write_str("fit"),
        }
    }
}

/// One flag, or one change on the settings screen. Only the latter is applied to the file too,
/// which is how a flag holds for one launch even if other settings are saved during it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Difficulty(Difficulty),
    Size(SizeChoice),
    Density(Density),
    Pace(Pace),
    Wrap(bool),
    Ascii(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Preferences {
    pub(crate) size: SizeChoice,
    pub(crate) density: Density,
    pub(crate) pace: Pace,
    pub(crate) wraps: bool,
    pub(crate) charset: Charset,
}

impl Preferences {
    pub(crate) fn with(self, choices: impl IntoIterator<Item = Choice>) -> Self {
        choices.into_iter().fold(self, |old, choice| match choice {
            Choice::Difficulty(level) => {
                Self { density: level.settings().density(), pace: level.settings().pace(), ..old }
            }
            Choice::Size(size) => Self { size, ..old },
            Choice::Density(density) => Self { density, ..old },
            Choice::Pace(pace) => Self { pace, ..old },
            Choice::Wrap(wraps) => Self { wraps, ..old },
            Choice::Ascii(true) => Self { charset: Charset::Ascii, ..old },
            Choice::Ascii(false) => Self { charset: Charset::Unicode, ..old },
        })
    }

    /// The difficulty that has this pace and density, if one does.
    pub(crate) fn difficulty(self) -> Option<Difficulty> {
        Difficulty::ALL.into_iter().find(|&level| self.with([Choice::Difficulty(level)]) == self)
    }
}

impl Default for Preferences {
    fn default() -> Self {
        let normal = Difficulty::Normal.settings();
        Self {
            size: SizeChoice::Fixed(normal.size()),
            density: normal.density(),
            pace: normal.pace(),
            wraps: normal.wraps(),
            charset: Charset::Unicode,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(with = "json::as_text")]
    size: SizeChoice,
    obstacles: u16,
    tick: u16,
    wrap: bool,
    ascii: bool,
}

impl Document for Preferences {
    const FILE_STEM: &str = "snake-settings";
    const WHAT: &str = "settings";
    const VERSION: u64 = 1;

    fn from_version(_version: u64, json: &str) -> Result<Self, FormatError> {
        let stored: Stored = serde_json::from_str(json)?;
        let out_of_range = |field| FormatError::Damaged(format!("\"{field}\" is out of range"));
        Ok(Self::default().with([
            Choice::Size(stored.size),
            Choice::Density(
                Density::new(stored.obstacles).ok_or_else(|| out_of_range("obstacles"))?,
            ),
            Choice::Pace(Pace::new(stored.tick).ok_or_else(|| out_of_range("tick"))?),
            Choice::Wrap(stored.wrap),
            Choice::Ascii(stored.ascii),
        ]))
    }

    fn fields(&self) -> impl Serialize {
        Stored {
            size: self.size,
            obstacles: self.density.percent(),
            tick: self.pace.milliseconds(),
            wrap: self.wraps,
            ascii: self.charset == Charset::Ascii,
        }
    }
}
