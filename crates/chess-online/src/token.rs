//! The secret that lets its holder play as a lichess user.

use std::fmt;
use std::str::FromStr;

use serde_json::Value;

/// lichess tells clients to allow for at least 512.
const MAX_LENGTH: usize = 2048;
/// No real token is shorter than this.
const MIN_REAL_LENGTH: usize = 8;

/// An access token. It cannot be printed, and its `Debug` form hides it.
///
/// ```
/// let token: chess_online::Token = " lip_example\n".parse()?;
/// assert_eq!(format!("{token:?}"), "Token(..)");
/// # Ok::<(), chess_online::InvalidToken>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Token(String);

/// Text that cannot be a token. It is not quoted, since it may hold one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a token is one word of letters, digits and `_`, such as lip_ and 20 more characters")]
pub struct InvalidToken;

impl Token {
    /// The token itself, for the `Authorization` header and for its file.
    pub(crate) fn secret(&self) -> &str {
        &self.0
    }

    pub(crate) fn hide_in(&self, text: &str) -> String {
        text.replace(&self.0, "(token)")
    }

    pub(crate) fn hide_in_json(&self, json: &mut Value) {
        // A short one would be found in ordinary names and moves.
        if self.0.len() < MIN_REAL_LENGTH {
            return;
        }
        match json {
            Value::String(text) => *text = self.hide_in(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.hide_in_json(item)),
            Value::Object(fields) => fields.values_mut().for_each(|item| self.hide_in_json(item)),
            _ => {}
        }
    }
}

impl FromStr for Token {
    type Err = InvalidToken;

    /// Reads the characters that RFC 6750 allows, without the spaces or quotes around them.
    fn from_str(text: &str) -> Result<Self, InvalidToken> {
        let text = text.trim().trim_matches(['"', '\'']);
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~+/=".contains(&byte);
        if text.is_empty() || text.len() > MAX_LENGTH || !text.bytes().all(is_allowed) {
            return Err(InvalidToken);
        }
        Ok(Self(text.to_owned()))
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Token(..)")
    }
}
