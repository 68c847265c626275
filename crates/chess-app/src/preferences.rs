//! What the user has chosen: in the settings, for their last new game, or with `puzzles --remember`.

use std::path::Path;

use anyhow::Result;
use chess_engine::Level;
use cli_support::{Document, FormatError, Store, json};
use serde::{Deserialize, Serialize};

/// The most characters in a player's name.
pub const LONGEST_NAME: usize = 100;

/// The colours of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BoardColors {
    /// Tan and brown
    #[default]
    Wood,
    /// Cream and green
    Green,
    /// Pale and deep blue
    Blue,
    /// Two greys
    Grey,
}

/// A set of symbols for the pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Glyphs {
    /// The clearest that the terminal can show: pictures, figurines or letters
    #[default]
    Auto,
    /// Hollow figurines for White and solid ones for Black, as Unicode names them
    Standard,
    /// Solid for White and hollow for Black, which looks right in light ink on a dark ground
    Swapped,
    /// Solid for both sides, in white and black ink, on a full screen with 256 colours or more
    Solid,
    /// Letters
    Letters,
}

/// Whether the terminal's bell tells the user of their turn in a game on lichess.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Bell {
    /// It rings.
    #[default]
    On,
    /// It does not.
    Off,
}

impl Bell {
    /// The other choice.
    pub fn toggled(self) -> Self {
        if self == Self::On { Self::Off } else { Self::On }
    }
}

/// The choices that outlast a launch. Options override them, and a script sees none but the file
/// of puzzles.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The colours of the board.
    pub theme: BoardColors,
    /// The symbols for the pieces.
    pub glyphs: Glyphs,
    /// The user's name in games against the computer. It may be empty.
    pub name: String,
    /// The computer's level, until another is asked for.
    #[serde(with = "json::as_text")]
    pub level: Level,
    /// The clock that was last chosen for a new game, such as `5+3`. It is empty for none.
    pub clock: String,
    /// Whether the user hears of their turn.
    pub bell: Bell,
    /// The absolute path of the file whose puzzles are set in place of the built-in ones.
    pub puzzle_file: Option<String>,
}

impl Preferences {
    /// The user's name, if there is one.
    pub fn name(&self) -> Option<String> {
        let name = self.name.trim();
        if name.is_empty() { None } else { Some(name.to_owned()) }
    }
}

/// One choice. Only that is written, so two programs that are open do not undo each other's.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Preference {
    /// The colours of the board.
    Theme(BoardColors),
    /// The symbols for the pieces.
    Glyphs(Glyphs),
    /// The user's name.
    Name(String),
    /// The level of the computer.
    Level(#[serde(with = "json::as_text")] Level),
    /// The clock that is offered for a new game.
    Clock(String),
    /// The bell.
    Bell(Bell),
    /// The file of puzzles, or none.
    PuzzleFile(Option<String>),
}

impl Preference {
    /// Whether it would change nothing.
    pub(crate) fn is_in(&self, preferences: &Preferences) -> bool {
        let mut changed = preferences.clone();
        self.clone().apply(&mut changed);
        changed == *preferences
    }

    pub(crate) fn apply(self, preferences: &mut Preferences) {
        match self {
            Self::Theme(theme) => preferences.theme = theme,
            Self::Glyphs(glyphs) => preferences.glyphs = glyphs,
            Self::Name(name) => preferences.name = name,
            Self::Level(level) => preferences.level = level,
            Self::Clock(clock) => preferences.clock = clock,
            Self::Bell(bell) => preferences.bell = bell,
            Self::PuzzleFile(path) => preferences.puzzle_file = path,
        }
    }
}

impl Document for Preferences {
    const FILE_STEM: &str = "chess-settings";
    const WHAT: &str = "settings";
    const VERSION: u64 = 2;

    type Change = Preference;

    fn apply(&mut self, preference: &Preference) {
        preference.clone().apply(self);
    }

    fn from_version(_: u64, json: &str) -> Result<Self, FormatError> {
        Ok(serde_json::from_str(json)?)
    }

    fn fields(&self) -> impl Serialize {
        self
    }
}

/// The user's preferences, and a sentence for each thing that is wrong with their file. A file that
/// cannot be read gives the defaults.
pub fn load(data_folder: &Path) -> (Preferences, Vec<String>) {
    let mut store = Store::<Preferences>::in_folder(data_folder);
    let outcome = store.refresh();
    let mut warnings = store.take_warnings();
    if let Err(error) = outcome {
        warnings.push(format!("{error:#}"));
    }
    (store.get().clone(), warnings)
}

/// Remembers `preference` for later launches.
///
/// # Errors
///
/// If the settings file cannot be read or written.
pub fn save(data_folder: &Path, preference: Preference) -> Result<()> {
    Store::<Preferences>::peek(data_folder)?.change([preference])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_version_opens_whole() {
        let json = include_str!("../../../fixtures/chess-settings/version-1.json");
        let expected = Preferences {
            theme: BoardColors::Green,
            glyphs: Glyphs::Solid,
            name: "Odile Pike".to_owned(),
            level: Level::new(5).unwrap(),
            clock: String::new(),
            bell: Bell::On,
            puzzle_file: None,
        };
        assert_eq!(Preferences::from_json(json).unwrap(), expected);
        assert_eq!(Preferences::from_json(&expected.to_json()).unwrap(), expected);

        let folder = tempfile::tempdir().unwrap();
        let pending = include_str!("../../../fixtures/chess-settings/pending-1.json");
        std::fs::write(folder.path().join("chess-settings.pending-1.json"), pending).unwrap();
        assert_eq!(load(folder.path()), (expected, Vec::new()));
    }

    #[test]
    fn the_second_version_opens_whole() {
        let json = include_str!("../../../fixtures/chess-settings/version-2.json");
        let preferences = Preferences::from_json(json).unwrap();
        assert_eq!(preferences.puzzle_file.as_deref(), Some("/home/odile/tactics.csv"));
        assert_eq!(preferences.to_json(), json);

        let folder = tempfile::tempdir().unwrap();
        let pending = include_str!("../../../fixtures/chess-settings/pending-2.json");
        std::fs::write(folder.path().join("chess-settings.pending-2.json"), pending).unwrap();
        let (Preferences { clock, bell, puzzle_file, .. }, _) = load(folder.path());
        assert_eq!((&*clock, bell, puzzle_file), ("10+5", Bell::Off, preferences.puzzle_file));
    }
}
