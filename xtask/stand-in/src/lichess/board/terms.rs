//! The terms of a game, and how a client asks for them.

use std::ops::RangeInclusive;

use chess_core::{Color, Position};

use crate::games::OPPONENT;
use crate::message::Request;

const VARIANTS: [(&str, &str); 10] = [
    ("standard", "Standard"),
    ("chess960", "Chess960"),
    ("crazyhouse", "Crazyhouse"),
    ("antichess", "Antichess"),
    ("atomic", "Atomic"),
    ("horde", "Horde"),
    ("kingOfTheHill", "King of the Hill"),
    ("racingKings", "Racing Kings"),
    ("threeCheck", "Three-check"),
    ("fromPosition", "From Position"),
];
/// The array of every Chess960 game that is given none.
const CHESS960_ARRAY: u16 = 300;
/// Where blitz and rapid begin, in the seconds that [`Pace::estimate`] counts.
const BLITZ: u32 = 180;
const RAPID: u32 = 480;

/// How much time the players have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// A clock for each player.
    Clock {
        /// What it starts with.
        seconds: u32,
        /// The seconds that each move adds.
        increment: u32,
    },
    /// This many days for each move.
    Days(u32),
    /// No limit.
    Unlimited,
}

impl Pace {
    /// The seconds that a player has for forty moves, by which lichess names a speed.
    pub(super) fn estimate(self) -> Option<u32> {
        match self {
            Self::Clock { seconds, increment } => Some(seconds + 40 * increment),
            Self::Days(_) | Self::Unlimited => None,
        }
    }

    pub(super) fn speed(self) -> &'static str {
        match self.estimate() {
            None => "correspondence",
            Some(..30) => "ultraBullet",
            Some(30..BLITZ) => "bullet",
            Some(BLITZ..RAPID) => "blitz",
            Some(RAPID..1500) => "rapid",
            Some(_) => "classical",
        }
    }
}

/// The terms of a game between the user and an opponent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    /// The user's colour, which is White where a client leaves it to chance.
    pub color: Color,
    /// The time control.
    pub pace: Pace,
    /// Whether ratings change.
    pub rated: bool,
    /// A `VariantKey`. Every variant is played here by the rules of chess.
    pub variant: String,
    /// The first position, if it is not the usual one.
    pub fen: Option<String>,
    /// The opponent's name.
    pub opponent: String,
    /// The level of the opponent, if it is lichess's computer.
    pub ai_level: Option<u32>,
}

impl Default for Terms {
    /// A casual game of ten minutes, in which the user has White.
    fn default() -> Self {
        Self {
            color: Color::White,
            pace: Pace::Clock { seconds: 600, increment: 0 },
            rated: false,
            variant: "standard".to_owned(),
            fen: None,
            opponent: OPPONENT.to_owned(),
            ai_level: None,
        }
    }
}

impl Terms {
    /// Those of `apiBoardSeek`. An error says which field is not valid.
    pub(super) fn of_seek(request: &Request) -> Result<Self, String> {
        if let Some(days) = days(request)? {
            return Self::read(request, days);
        }
        let minutes = request.field("time").and_then(|text| text.parse::<f64>().ok());
        let minutes = minutes.filter(|minutes| (0.0..=180.0).contains(minutes));
        let seconds = (minutes.ok_or("time must be from 0 to 180")? * 60.0) as u32;
        let increment = number(request, "increment", 0..=180)?.ok_or("increment required")?;
        let pace = Pace::Clock { seconds, increment };
        if pace.estimate() < Some(RAPID) {
            return Err("Invalid time control".to_owned());
        }
        Self::read(request, pace)
    }

    /// Those of `challengeCreate`.
    pub(super) fn of_challenge(request: &Request, opponent: &str) -> Result<Self, String> {
        let limit = number(request, "clock.limit", 0..=10_800)?;
        let increment = number(request, "clock.increment", 0..=60)?;
        let pace = match (limit, increment, days(request)?) {
            (Some(seconds), Some(increment), None) => {
                if !seconds.is_multiple_of(60) && ![15, 30, 45, 90].contains(&seconds) {
                    return Err("Invalid clock.limit".to_owned());
                }
                Pace::Clock { seconds, increment }
            }
            (None, None, days) => days.unwrap_or(Pace::Unlimited),
            _ => return Err("Give clock.limit with clock.increment, or days".to_owned()),
        };
        let terms = Self { opponent: opponent.to_owned(), ..Self::read(request, pace)? };
        if !terms.suits_clients() {
            return Err("Invalid time control".to_owned());
        }
        Ok(terms)
    }

    /// Those of `challengeAi`.
    pub(super) fn of_computer(request: &Request) -> Result<Self, String> {
        let level = number(request, "level", 1..=8)?.ok_or("level required")?;
        let terms = Self::of_challenge(request, &format!("Stockfish level {level}"))?;
        Ok(Self { ai_level: Some(level), rated: false, ..terms })
    }

    fn read(request: &Request, pace: Pace) -> Result<Self, String> {
        let color = match request.field("color").as_deref() {
            None | Some("white" | "random") => Color::White,
            Some("black") => Color::Black,
            Some(_) => return Err("Invalid color".to_owned()),
        };
        let terms = Self {
            color,
            pace,
            rated: request.flag("rated").unwrap_or(false),
            variant: request.field("variant").unwrap_or_else(|| "standard".to_owned()),
            fen: request.field("fen"),
            ..Self::default()
        };
        terms.variant_name().ok_or("Invalid variant")?;
        terms.start().ok_or("Invalid FEN")?;
        Ok(terms)
    }

    /// Whether the Board API may play it: blitz or slower.
    pub(super) fn suits_clients(&self) -> bool {
        self.pace.estimate().is_none_or(|seconds| seconds >= BLITZ)
    }

    pub(super) fn is_chess960(&self) -> bool {
        self.variant == "chess960"
    }

    pub(super) fn variant_name(&self) -> Option<&'static str> {
        VARIANTS.iter().find(|(key, _)| *key == self.variant).map(|(_, name)| *name)
    }

    /// The first position, unless the FEN is not valid.
    pub(super) fn start(&self) -> Option<Position> {
        match &self.fen {
            Some(fen) => fen.parse().ok(),
            None if self.is_chess960() => Position::chess960(CHESS960_ARRAY),
            None => Some(Position::start()),
        }
    }
}

fn days(request: &Request) -> Result<Option<Pace>, String> {
    match number(request, "days", 1..=14)? {
        Some(days) if ![1, 2, 3, 5, 7, 10, 14].contains(&days) => Err("Invalid days".to_owned()),
        days => Ok(days.map(Pace::Days)),
    }
}

fn number(
    request: &Request,
    name: &str,
    range: RangeInclusive<u32>,
) -> Result<Option<u32>, String> {
    let Some(text) = request.field(name) else { return Ok(None) };
    match text.parse() {
        Ok(number) if range.contains(&number) => Ok(Some(number)),
        _ => Err(format!("{name} must be from {} to {}", range.start(), range.end())),
    }
}
