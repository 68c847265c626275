//! JSON that carries the version of its format.

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::json;

/// What a [`Store`](crate::Store) holds. The default is what a missing file holds.
///
/// To change a format, raise [`VERSION`](Self::VERSION), keep the old fields as a type of their own,
/// and convert from that in [`from_version`](Self::from_version).
pub trait Document: Default {
    /// The file's name, without `.json`.
    const FILE_STEM: &str;
    /// A noun for messages, as in "Cannot save scores".
    const WHAT: &str;
    /// The version that is written.
    const VERSION: u64;
    /// A larger file is neither read nor written.
    const MAX_BYTES: usize = 1 << 20;

    /// One edit, as a value that can wait in a pending file. Its JSON is a stored format too.
    type Change: Debug + Serialize + DeserializeOwned;

    /// Makes the edit. Other programs may have changed the document since it was asked for.
    fn apply(&mut self, change: &Self::Change);

    /// Reads `json`, whose `version` is known to be from 1 to [`VERSION`](Self::VERSION).
    ///
    /// # Errors
    ///
    /// If any part of it would be lost by reading it.
    fn from_version(version: u64, json: &str) -> Result<Self, FormatError>;

    /// The struct whose fields are written after `version`.
    fn fields(&self) -> impl Serialize;

    /// Reads a file of any version so far.
    ///
    /// # Errors
    ///
    /// If the file is damaged or from a newer version.
    fn from_json(json: &str) -> Result<Self, FormatError> {
        let header = Header::read::<Self>(json)?;
        Self::from_version(header.version, json)
    }

    /// The text of the file.
    fn to_json(&self) -> String {
        to_json(self, &[])
    }
}

/// The fields that every data file has, whatever it holds.
#[derive(Deserialize)]
pub(super) struct Header {
    pub(super) version: u64,
    /// The names of the pending files that the last save merged.
    #[serde(default)]
    pub(super) merged: Vec<String>,
}

impl Header {
    /// It is read alone first, since nothing else in a newer file need make sense to us.
    pub(super) fn read<T: Document>(json: &str) -> Result<Self, FormatError> {
        let header: Self = serde_json::from_str(json)?;
        match header.version {
            0 => Err(FormatError::Damaged("there is no format version 0".to_owned())),
            newer if newer > T::VERSION => Err(FormatError::Newer(newer)),
            _ => Ok(header),
        }
    }
}

/// The text of a file: its [`Header`], and then the fields of `document`.
pub(super) fn to_json<T: Document>(document: &T, merged: &[String]) -> String {
    #[derive(Serialize)]
    struct Versioned<'a, Fields> {
        version: u64,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        merged: &'a [String],
        #[serde(flatten)]
        fields: Fields,
    }

    json::text(&Versioned { version: T::VERSION, merged, fields: document.fields() })
}

/// Why a stored file cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    /// It has this later version of the format, and must be left as it is.
    #[error("the file is from a newer version of the game (format {0})")]
    Newer(u64),
    /// It is not what any version writes, for this reason.
    #[error("{0}")]
    Damaged(String),
}

impl From<serde_json::Error> for FormatError {
    fn from(error: serde_json::Error) -> Self {
        // serde quotes a value of the wrong type whole, however long it is.
        Self::Damaged(error.to_string().chars().take(200).collect())
    }
}
