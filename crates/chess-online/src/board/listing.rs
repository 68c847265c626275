//! What the lobby lists: games in progress, and challenges.

use std::time::Duration;

use chess_core::Color;
use serde::Deserialize;

use super::new_game::{Forbidden, check_not_bullet};
use super::pace::Pace;
use super::terms::{GameId, Player};
use crate::lichess::names::{Variant, color};
use crate::untrusted::shown;

/// One of the user's games in progress.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "GameSummaryJson")]
pub struct GameSummary {
    /// The game.
    pub id: GameId,
    /// The user's colour.
    pub side: Color,
    /// The other player.
    pub opponent: Player,
    /// The rules.
    pub variant: Variant,
    /// lichess's word for the pace, such as `rapid` or `correspondence`.
    pub speed: String,
    /// Whether ratings are at stake.
    pub rated: bool,
    /// Whether the user is to move.
    pub is_my_turn: bool,
    /// The user's time, if it has a limit.
    pub time_left: Option<Duration>,
    /// Whether we have its rules, and lichess lets other programs play it.
    pub is_playable: bool,
}

impl GameSummary {
    /// Whether it has days for a move, or no limit.
    pub fn is_correspondence(&self) -> bool {
        self.speed == "correspondence"
    }
}

/// The specification's `GameEventInfo`, or an item of `nowPlaying`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct GameSummaryJson {
    game_id: GameId,
    color: Option<String>,
    opponent: Option<Player>,
    variant: Option<Variant>,
    speed: Option<String>,
    rated: Option<bool>,
    is_my_turn: Option<bool>,
    seconds_left: Option<i64>,
    compat: Option<Compat>,
}

#[derive(Deserialize)]
struct Compat {
    board: Option<bool>,
}

impl From<GameSummaryJson> for GameSummary {
    fn from(json: GameSummaryJson) -> Self {
        let speed = shown(&json.speed.unwrap_or_default());
        let variant = json.variant.unwrap_or_default();
        let is_bullet = matches!(speed.as_str(), "bullet" | "ultraBullet");
        let is_allowed = json.compat.and_then(|compat| compat.board).unwrap_or(!is_bullet);
        Self {
            id: json.game_id,
            side: color(json.color.as_deref()).unwrap_or(Color::White),
            opponent: json.opponent.unwrap_or_default(),
            rated: json.rated.unwrap_or_default(),
            is_my_turn: json.is_my_turn.unwrap_or_default(),
            time_left: json.seconds_left.map(|seconds| Duration::from_secs(seconds.max(0) as u64)),
            is_playable: is_allowed && !matches!(variant, Variant::Other(_)),
            variant,
            speed,
        }
    }
}

/// A challenge to the user.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "ChallengeJson")]
pub struct Challenge {
    /// The challenge, and the game that it becomes.
    pub id: GameId,
    /// Who sent it.
    pub challenger: Player,
    /// The rules.
    pub variant: Variant,
    /// The clock.
    pub pace: Pace,
    /// Whether ratings are at stake.
    pub rated: bool,
    /// The user's colour; `None` if it is left to chance.
    pub side: Option<Color>,
    /// The game that it is a rematch of.
    pub rematch_of: Option<GameId>,
}

impl Challenge {
    pub(super) fn check(&self) -> Result<(), Forbidden> {
        if let Variant::Other(name) = &self.variant {
            return Err(Forbidden::Variant(name.clone()));
        }
        check_not_bullet(self.pace)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ChallengeJson {
    id: GameId,
    challenger: Option<Player>,
    variant: Variant,
    time_control: TimeControlJson,
    rated: bool,
    /// The challenger's.
    color: Option<String>,
    rematch_of: Option<GameId>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TimeControlJson {
    limit: Option<u64>,
    increment: Option<u64>,
    days_per_turn: Option<u32>,
}

impl From<ChallengeJson> for Challenge {
    fn from(json: ChallengeJson) -> Self {
        let time = json.time_control;
        let pace = match time.limit {
            Some(limit) => Pace::Clock {
                initial: Duration::from_secs(limit),
                increment: Duration::from_secs(time.increment.unwrap_or(0)),
            },
            None => time.days_per_turn.map_or(Pace::Unlimited, Pace::Days),
        };
        Self {
            id: json.id,
            challenger: json.challenger.unwrap_or_default(),
            variant: json.variant,
            pace,
            rated: json.rated,
            side: color(json.color.as_deref()).map(|theirs| !theirs),
            rematch_of: json.rematch_of,
        }
    }
}
