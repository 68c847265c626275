//! JSON that carries the version of its format, and JSON that is safe to print.

use cli_support::text::printable_json;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const VERSION: u64 = 1;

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

/// The version is read alone first, since nothing else in a newer file need make sense to us.
pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, FormatError> {
    #[derive(Deserialize)]
    struct Header {
        version: u64,
    }

    match serde_json::from_str::<Header>(text)?.version {
        VERSION => Ok(serde_json::from_str(text)?),
        0 => Err(FormatError::Damaged("there is no format version 0".to_owned())),
        newer => Err(FormatError::Newer(newer)),
    }
}

/// The fields of `body` after a `version` field.
pub(crate) fn versioned_text(body: &impl Serialize) -> String {
    #[derive(Serialize)]
    struct Versioned<T> {
        version: u64,
        #[serde(flatten)]
        body: T,
    }

    text(&Versioned { version: VERSION, body })
}

/// Indented JSON with a final line end. It also escapes the control codes that JSON allows raw.
pub(crate) fn text(value: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("our records always serialize");
    printable_json(&json).into_owned() + "\n"
}

/// For `#[serde(with)]`: a field stored as the string that it displays as and parses from.
pub(crate) mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    pub(crate) fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    pub(crate) fn deserialize<'de, D, T>(from: D) -> Result<T, D::Error>
    where
        D: Deserializer<'de>,
        T: FromStr<Err: Display>,
    {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}
