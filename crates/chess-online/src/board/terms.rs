//! What games and challenges have in common: an id and players.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

use crate::site::{UserName, ai_name};
use crate::untrusted::shown;

/// lichess's ids have 8 characters.
const LONGEST_ID: usize = 32;

/// The id of a game, and of the challenge that it came from. It is safe in an address.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct GameId(String);

/// Text that is no game's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the id of a game has only letters and digits")]
pub struct InvalidGameId;

impl FromStr for GameId {
    type Err = InvalidGameId;

    fn from_str(text: &str) -> Result<Self, InvalidGameId> {
        let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if text.is_empty() || text.len() > LONGEST_ID || !is_plain {
            return Err(InvalidGameId);
        }
        Ok(Self(text.to_owned()))
    }
}

impl TryFrom<String> for GameId {
    type Error = InvalidGameId;

    fn try_from(text: String) -> Result<Self, InvalidGameId> {
        text.parse()
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

/// A user, a guest or lichess's computer. It prints as `FM Odile (2310)`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "PlayerJson")]
pub struct Player {
    /// What to call the player.
    pub name: String,
    /// The account, which the computer and a guest lack.
    pub user: Option<UserName>,
    /// A title such as `GM`.
    pub title: Option<String>,
    /// The rating at this speed.
    pub rating: Option<u32>,
    /// The computer's level, from 1 to 8.
    pub ai_level: Option<u8>,
}

/// The specification's `GameEventPlayer`, `GameEventOpponent` and `ChallengeUser`.
#[derive(Default, Deserialize)]
struct PlayerJson {
    id: Option<String>,
    #[serde(alias = "username")]
    name: Option<String>,
    title: Option<String>,
    rating: Option<u32>,
    #[serde(alias = "aiLevel")]
    ai: Option<u8>,
}

impl From<PlayerJson> for Player {
    fn from(json: PlayerJson) -> Self {
        let id = json.id.filter(|_| json.ai.is_none()).and_then(|id| id.parse::<UserName>().ok());
        // The name has the capitals that the id lacks, but may have a title in front.
        let spelt = json.name.as_deref().and_then(|name| name.parse::<UserName>().ok());
        let user = if spelt == id { spelt } else { id };
        let name = match (json.ai, json.name) {
            (Some(level), _) => ai_name(level.into()),
            (None, Some(name)) => shown(&name),
            (None, None) => "Anonymous".to_owned(),
        };
        let title = json.title.as_deref().map(shown);
        Self { name, user, title, rating: json.rating, ai_level: json.ai }
    }
}

/// A guest.
impl Default for Player {
    fn default() -> Self {
        PlayerJson::default().into()
    }
}

impl fmt::Display for Player {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = self.title.as_ref().map(|title| format!("{title} ")).unwrap_or_default();
        let rating = self.rating.map(|rating| format!(" ({rating})")).unwrap_or_default();
        formatter.pad(&format!("{title}{}{rating}", self.name))
    }
}
