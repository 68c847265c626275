//! What flags and the settings screen choose, and the file that remembers it.

use std::fmt;
use std::str::FromStr;

use clap::ValueEnum;
use cli_support::{Document, FormatError, json};
use serde::{Deserialize, Serialize};
use snake_core::{BadValue, Density, Difficulty, Pace, Settings, Size};

/// A board's size, or the wish to fill the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SizeChoice {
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

/// The colour of the board's ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Shade {
    #[default]
    Dark,
    Light,
}

/// One flag, or one change on the settings screen. Only the latter is applied to the file too,
/// which is how a flag holds for one launch even if other settings are saved during it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    Difficulty(#[serde(with = "json::as_text")] Difficulty),
    Size(#[serde(with = "json::as_text")] SizeChoice),
    Obstacles(#[serde(with = "json::as_text")] Density),
    Tick(#[serde(with = "json::as_text")] Pace),
    Wrap(bool),
    Ascii(bool),
    Theme(Shade),
}

/// The file `snake-settings.json`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preferences {
    pub(crate) size: SizeChoice,
    pub(crate) density: Density,
    pub(crate) pace: Pace,
    pub(crate) wraps: bool,
    pub(crate) ascii: bool,
    pub(crate) shade: Shade,
}

impl Preferences {
    pub(crate) fn with(self, choices: impl IntoIterator<Item = Choice>) -> Self {
        choices.into_iter().fold(self, |old, choice| match choice {
            Choice::Difficulty(difficulty) => Self {
                density: difficulty.settings().density(),
                pace: difficulty.settings().pace(),
                ..old
            },
            Choice::Size(size) => Self { size, ..old },
            Choice::Obstacles(density) => Self { density, ..old },
            Choice::Tick(pace) => Self { pace, ..old },
            Choice::Wrap(wraps) => Self { wraps, ..old },
            Choice::Ascii(ascii) => Self { ascii, ..old },
            Choice::Theme(shade) => Self { shade, ..old },
        })
    }

    /// `fitting` is the size of the board that would fill the window.
    pub(crate) fn settings(self, fitting: Size) -> Settings {
        let size = match self.size {
            SizeChoice::Fixed(size) => size,
            SizeChoice::Fit => fitting,
        };
        Settings::new(size, self.density, self.pace).with_wrap(self.wraps)
    }

    /// The difficulty that has this pace and density, if one does.
    pub(crate) fn difficulty(self) -> Option<Difficulty> {
        self.settings(Size::STANDARD).difficulty()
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
            ascii: false,
            shade: Shade::default(),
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
    /// Since version 2.
    #[serde(default)]
    theme: Shade,
}

impl Document for Preferences {
    const FILE_STEM: &str = "snake-settings";
    const WHAT: &str = "settings";
    const VERSION: u64 = 2;

    type Change = Choice;

    fn apply(&mut self, &choice: &Choice) {
        *self = self.with([choice]);
    }

    fn from_version(_version: u64, json: &str) -> Result<Self, FormatError> {
        let stored: Stored = serde_json::from_str(json)?;
        let out_of_range = |field| FormatError::Damaged(format!("\"{field}\" is out of range"));
        Ok(Self {
            size: stored.size,
            density: Density::new(stored.obstacles).ok_or_else(|| out_of_range("obstacles"))?,
            pace: Pace::new(stored.tick).ok_or_else(|| out_of_range("tick"))?,
            wraps: stored.wrap,
            ascii: stored.ascii,
            shade: stored.theme,
        })
    }

    fn fields(&self) -> impl Serialize {
        Stored {
            size: self.size,
            obstacles: self.density.percent(),
            tick: self.pace.milliseconds(),
            wrap: self.wraps,
            ascii: self.ascii,
            theme: self.shade,
        }
    }
}
