//! The stored list of repertoires.

use std::fmt;
use std::path::PathBuf;

use chess_core::Color;
use cli_support::{Document, FormatError};
use serde::{Deserialize, Serialize};

/// One remembered repertoire.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// Where its moves are.
    #[serde(flatten)]
    pub origin: Origin,
    /// The colour that the player has in it.
    #[serde(with = "StoredColor")]
    pub side: Color,
}

/// Where a repertoire's moves are. It prints as a path, or as a study's name and address.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// The player's own file, at this absolute path.
    File(PathBuf),
    /// A lichess study, of which the data folder has a copy.
    Study {
        /// Its eight letters and digits.
        id: String,
        /// What it was called when it was added.
        name: String,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Color", rename_all = "lowercase")]
enum StoredColor {
    White,
    Black,
}

impl Origin {
    /// Whether both are the same file, or the same study under any name.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Study { id, .. }, Self::Study { id: other, .. }) => id == other,
            _ => self == other,
        }
    }

    /// Whether `text` is a file's name, with or without its extension, or a study's name or id.
    pub(super) fn is_called(&self, text: &str) -> bool {
        match self {
            Self::File(path) => {
                [path.file_name(), path.file_stem()].into_iter().flatten().any(|name| name == text)
            }
            Self::Study { id, name } => id == text || name.to_lowercase() == text.to_lowercase(),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(formatter),
            Self::Study { id, name } => write!(formatter, "{name} (lichess.org/study/{id})"),
        }
    }
}

/// The file `chess-repertoires.json`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceList {
    /// In the order in which they were first added.
    pub repertoires: Vec<Source>,
}

/// One edit of a [`SourceList`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// Adds a repertoire, or replaces the one of the same origin.
    Add(Source),
    /// Removes a repertoire.
    Remove(Origin),
}

impl Document for SourceList {
    const FILE_STEM: &str = "chess-repertoires";
    const WHAT: &str = "repertoires";
    const VERSION: u64 = 1;

    type Change = Change;

    fn apply(&mut self, change: &Change) {
        match change {
            Change::Add(source) => {
                match self.repertoires.iter_mut().find(|known| known.origin.is(&source.origin)) {
                    Some(known) => known.clone_from(source),
                    None => self.repertoires.push(source.clone()),
                }
            }
            Change::Remove(origin) => self.repertoires.retain(|known| !known.origin.is(origin)),
        }
    }

    fn from_version(_: u64, json: &str) -> Result<Self, FormatError> {
        Ok(serde_json::from_str(json)?)
    }

    fn fields(&self) -> impl Serialize {
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_pending_change_opens() {
        let folder = tempfile::tempdir().unwrap();
        let pending = include_str!("../../../../fixtures/chess-repertoires/pending-1.json");
        std::fs::write(folder.path().join("chess-repertoires.pending-1.json"), pending).unwrap();
        let mut store = cli_support::Store::<SourceList>::in_folder(folder.path());
        store.refresh().unwrap();
        let expected = include_str!("../../../../fixtures/chess-repertoires/version-1.json");
        assert_eq!(store.get().to_json(), expected);
    }
}
