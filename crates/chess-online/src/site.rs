//! The sites, and who a player is on them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// An instant as lichess gives it: milliseconds since 1970 began, in UTC.
pub type UnixMillis = i64;

/// More characters than either site allows in a name.
const LONGEST_NAME: usize = 50;

/// A site where people play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Site {
    /// lichess.org.
    Lichess,
    /// chess.com.
    ChessCom,
}

impl Site {
    /// Every site.
    pub const ALL: [Self; 2] = [Self::Lichess, Self::ChessCom];

    /// The environment variable that replaces its address.
    pub fn variable(self) -> &'static str {
        match self {
            Self::Lichess => "LICHESS_URL",
            Self::ChessCom => "CHESSCOM_URL",
        }
    }

    pub(crate) fn address(self) -> &'static str {
        match self {
            Self::Lichess => "https://lichess.org",
            Self::ChessCom => "https://api.chess.com",
        }
    }
}

impl fmt::Display for Site {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Lichess => "lichess",
            Self::ChessCom => "chess.com",
        })
    }
}

/// A user name, which is safe in an address, in a header and on a terminal. It prints as it was
/// typed, and its case does not count.
///
/// ```
/// use chess_online::UserName;
///
/// let name: UserName = "https://lichess.org/@/Odile_P".parse()?;
/// assert_eq!((name.to_string(), name.id()), ("Odile_P".into(), "odile_p".into()));
/// assert!("../account".parse::<UserName>().is_err());
/// # Ok::<(), chess_online::InvalidUserName>(())
/// ```
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct UserName(String);

/// Text that neither site would take for a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a user name has only letters from A to Z, digits, `_` and `-`, up to {LONGEST_NAME}")]
pub struct InvalidUserName;

impl UserName {
    /// The name as the sites have it in addresses.
    pub fn id(&self) -> String {
        self.0.to_ascii_lowercase()
    }

    /// Whether `name` is this one.
    pub fn is(&self, name: &str) -> bool {
        self.0.eq_ignore_ascii_case(name)
    }
}

impl PartialEq for UserName {
    fn eq(&self, other: &Self) -> bool {
        self.is(&other.0)
    }
}

impl FromStr for UserName {
    type Err = InvalidUserName;

    /// Reads a name, `@name`, or the address of a profile page.
    fn from_str(text: &str) -> Result<Self, InvalidUserName> {
        let text = text.trim();
        let page = text.split_once("lichess.org/@/").or(text.split_once("chess.com/member/"));
        let name = match page {
            Some((_, rest)) => rest.split(['/', '?', '#']).next().unwrap_or(rest),
            None => text.strip_prefix('@').unwrap_or(text),
        };
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
        if name.is_empty() || name.len() > LONGEST_NAME || !name.chars().all(is_plain) {
            return Err(InvalidUserName);
        }
        Ok(Self(name.to_owned()))
    }
}

impl TryFrom<String> for UserName {
    type Error = InvalidUserName;

    fn try_from(text: String) -> Result<Self, InvalidUserName> {
        text.parse()
    }
}

impl fmt::Display for UserName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

/// A user of a site. It prints as `Odile on lichess`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    /// Where the user plays.
    pub site: Site,
    /// Under what name.
    pub user: UserName,
}

impl fmt::Display for Account {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} on {}", self.user, self.site)
    }
}

/// What lichess's AI is called, at the board and in the library.
pub(crate) fn ai_name(level: u32) -> String {
    format!("lichess AI level {level}")
}
