//! JSON that is safe to print, and fields that are stored as text.

use serde::Serialize;

use crate::text::printable_json;

/// Indented JSON with a final line end. It also escapes the control codes that JSON allows raw.
///
/// # Panics
///
/// If `value` has no JSON form, as a map with keys that are not text has none.
pub fn text(value: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("our records always serialize");
    printable_json(&json).into_owned() + "\n"
}

/// As [`text`], but on one line, with no line end.
///
/// # Panics
///
/// If `value` has no JSON form.
pub fn line(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("our records always serialize");
    printable_json(&json).into_owned()
}

/// For `#[serde(with)]`: a field stored as the string that it displays as and parses from.
pub mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    /// Writes `value` as it displays.
    ///
    /// # Errors
    ///
    /// If the serializer fails.
    pub fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    /// Reads a string and parses it.
    ///
    /// # Errors
    ///
    /// If the field is not a string, or does not parse.
    pub fn deserialize<'de, D, T>(from: D) -> Result<T, D::Error>
    where
        D: Deserializer<'de>,
        T: FromStr<Err: Display>,
    {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}
