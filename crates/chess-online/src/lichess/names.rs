//! lichess's names for statuses, variants and colours, which its export and its streams share.

use std::fmt;

use chess_core::{Color, GameResult};
use serde::Deserialize;

use crate::untrusted::shown;

/// Whether a game goes on, or how it ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub enum Status {
    /// It goes on.
    Playing,
    /// It was called off before both sides had moved.
    Aborted,
    /// Checkmate.
    Mate,
    /// A player resigned.
    Resigned,
    /// Stalemate.
    Stalemate,
    /// A player left, and the other claimed a win or a draw.
    Left,
    /// A draw by agreement or by a rule.
    Draw,
    /// A flag fell.
    OutOfTime,
    /// lichess found that a player had help.
    Cheat,
    /// A player never made a first move.
    NoStart,
    /// A draw was claimed against a side that cannot mate.
    InsufficientMaterial,
    /// It ended in some other way.
    #[default]
    Unknown,
}

impl Status {
    /// Whether the game has ended.
    pub fn is_over(self) -> bool {
        self != Self::Playing
    }

    /// `None` for a name that the specification does not have.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "created" | "started" => Self::Playing,
            "aborted" => Self::Aborted,
            "mate" => Self::Mate,
            "resign" => Self::Resigned,
            "stalemate" => Self::Stalemate,
            "timeout" => Self::Left,
            "draw" => Self::Draw,
            "outoftime" => Self::OutOfTime,
            "cheat" => Self::Cheat,
            "noStart" => Self::NoStart,
            "insufficientMaterialClaim" => Self::InsufficientMaterial,
            "unknownFinish" | "variantEnd" => Self::Unknown,
            _ => return None,
        })
    }

    /// The result as PGN has it, if this side is the `winner` or none is.
    pub(crate) fn result(self, winner: Option<Color>) -> GameResult {
        use Status::{Draw, InsufficientMaterial, Left, OutOfTime, Stalemate};

        match (winner, self) {
            (Some(winner), _) => GameResult::Win(winner),
            (None, Draw | Stalemate | OutOfTime | Left | InsufficientMaterial) => GameResult::Draw,
            (None, _) => GameResult::Unfinished,
        }
    }

    /// The value of the Termination tag.
    pub(super) fn termination(self) -> &'static str {
        use Status::{Draw, InsufficientMaterial, Mate, Resigned, Stalemate};

        match self {
            Mate | Resigned | Stalemate | Draw | InsufficientMaterial => "Normal",
            Self::OutOfTime => "Time forfeit",
            Self::Left => "Abandoned",
            Self::Cheat => "Rules infraction",
            Self::Playing | Self::Aborted | Self::NoStart | Self::Unknown => "Unknown",
        }
    }
}

impl From<String> for Status {
    fn from(name: String) -> Self {
        Self::named(&name).unwrap_or_default()
    }
}

/// The rules of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "VariantJson")]
pub enum Variant {
    /// Chess.
    #[default]
    Standard,
    /// Chess with the first rank shuffled.
    Chess960,
    /// Chess from a position that the challenger chose.
    FromPosition,
    /// A variant of this name, whose rules we do not have.
    Other(String),
}

#[derive(Deserialize)]
struct VariantJson {
    key: String,
    name: Option<String>,
}

impl Variant {
    /// The variant that has this `VariantKey`.
    pub(super) fn of_key(key: &str) -> Self {
        match key {
            "standard" => Self::Standard,
            "chess960" => Self::Chess960,
            "fromPosition" => Self::FromPosition,
            _ => Self::Other(shown(key)),
        }
    }
}

impl From<VariantJson> for Variant {
    fn from(json: VariantJson) -> Self {
        match (Self::of_key(&json.key), json.name) {
            (Self::Other(_), Some(name)) => Self::Other(shown(&name)),
            (variant, _) => variant,
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Standard => "Standard",
            Self::Chess960 => "Chess960",
            Self::FromPosition => "From Position",
            Self::Other(name) => name,
        })
    }
}

/// The colour that lichess calls `name`; `None` for `random`, or for no name.
pub(crate) fn color(name: Option<&str>) -> Option<Color> {
    match name? {
        "white" => Some(Color::White),
        "black" => Some(Color::Black),
        _ => None,
    }
}
