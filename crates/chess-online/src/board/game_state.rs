//! A game as its stream gives it: what is settled at the start, and what changes.

use std::time::Duration;

use chess_core::pgn::Tags;
use chess_core::{Color, Fen, GameResult, Move, Position};
use serde::Deserialize;

use super::new_game::{Forbidden, NewGame, Opponent};
use super::pace::Pace;
use super::terms::{GameId, Player};
use crate::error::Cause;
use crate::lichess::game as lichess;
use crate::lichess::names::{Status, Variant, color};
use crate::site::{UnixMillis, UserName};
use crate::untrusted::shown;

/// What does not change during a game.
#[derive(Clone, Debug, PartialEq)]
pub struct GameSetup {
    /// The game.
    pub id: GameId,
    /// The user.
    pub me: UserName,
    /// The user's colour.
    pub side: Color,
    /// Who has the white pieces.
    pub white: Player,
    /// Who has the black pieces.
    pub black: Player,
    /// The rules, which are never [`Variant::Other`].
    pub variant: Variant,
    /// The position before the first move.
    pub start: Position,
    /// The clock.
    pub pace: Pace,
    /// Whether ratings are at stake.
    pub rated: bool,
    /// When it began.
    pub created_at: UnixMillis,
}

impl GameSetup {
    /// Who plays `side`.
    pub fn player(&self, side: Color) -> &Player {
        side.pick(&self.white, &self.black)
    }

    /// The tags that an import would give the game in `state`, as far as its stream tells them.
    pub fn tags(&self, state: &GameState) -> Tags {
        let player = |player: &Player| lichess::Player {
            user: player
                .user
                .as_ref()
                .map(|user| lichess::User { name: user.to_string(), title: player.title.clone() }),
            ai_level: player.ai_level.map(u32::from),
            rating: player.rating,
            ..lichess::Player::default()
        };
        let clock = match self.pace {
            Pace::Clock { initial, increment } => Some(lichess::Clock {
                initial: initial.as_secs() as u32,
                increment: increment.as_secs() as u32,
            }),
            Pace::Days(_) | Pace::Unlimited => None,
        };
        let game = lichess::Game {
            id: self.id.to_string(),
            created_at: self.created_at,
            rated: self.rated,
            speed: self.pace.speed().to_string(),
            status: state.status,
            players: lichess::Players { white: player(&self.white), black: player(&self.black) },
            winner: state.winner.map(|side| side.adjective().to_owned()),
            clock,
            ..lichess::Game::default()
        };
        game.tags(&self.variant).unwrap_or_default()
    }

    /// The same game with the colours changed; `None` against a guest, or from a chosen position.
    pub fn rematch(&self) -> Option<NewGame> {
        if self.variant == Variant::FromPosition {
            return None;
        }
        let player = self.player(!self.side);
        let opponent = match player.ai_level {
            Some(level) => Opponent::Ai(level),
            None => Opponent::User(player.user.clone()?),
        };
        Some(NewGame {
            opponent,
            pace: self.pace,
            side: Some(!self.side),
            rated: self.rated,
            chess960: self.variant == Variant::Chess960,
        })
    }
}

/// How a game stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameState {
    /// Every move from the start, each one legal. There are fewer after a takeback.
    pub moves: Vec<Move>,
    /// White's time when this was sent.
    pub white_time: Duration,
    /// Black's time when this was sent.
    pub black_time: Duration,
    /// Whether it goes on, or how it ended.
    pub status: Status,
    /// Who has won.
    pub winner: Option<Color>,
    /// Who offers a draw.
    pub draw_offer: Option<Color>,
    /// Who asks to take a move back.
    pub takeback_offer: Option<Color>,
    /// The time left for a first move, without which the game is aborted.
    pub first_move_within: Option<Duration>,
}

impl GameState {
    /// The time of `side` when this was sent.
    pub fn time(&self, side: Color) -> Duration {
        side.pick(self.white_time, self.black_time)
    }

    /// The result as PGN has it.
    pub fn result(&self) -> GameResult {
        self.status.result(self.winner)
    }
}

/// The specification's `GameFullEvent`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct FullJson {
    id: GameId,
    variant: Variant,
    clock: Option<ClockJson>,
    days_per_turn: Option<u32>,
    rated: bool,
    created_at: UnixMillis,
    white: Player,
    black: Player,
    initial_fen: Option<String>,
    pub(super) state: StateJson,
}

#[derive(Deserialize)]
struct ClockJson {
    initial: i64,
    increment: i64,
}

impl FullJson {
    pub(super) fn to_setup(&self, me: &UserName) -> Result<GameSetup, Cause> {
        if let Variant::Other(name) = &self.variant {
            return Err(Cause::Unplayable(Forbidden::Variant(name.clone()).to_string()));
        }
        let is_mine = |&side: &Color| side.pick(&self.white, &self.black).user.as_ref() == Some(me);
        let Some(side) = Color::ALL.into_iter().find(is_mine) else {
            return Err(Cause::Unplayable(format!("{me} is not one of its players")));
        };
        let start = match self.initial_fen.as_deref() {
            None | Some("startpos") => Position::start(),
            Some(fen) => match fen.parse::<Fen>() {
                Ok(fen) => fen.position,
                Err(error) => return Err(Cause::Unplayable(shown(&error.to_string()))),
            },
        };
        let pace = match &self.clock {
            Some(clock) => {
                Pace::Clock { initial: millis(clock.initial), increment: millis(clock.increment) }
            }
            None => self.days_per_turn.map_or(Pace::Unlimited, Pace::Days),
        };
        Ok(GameSetup {
            id: self.id.clone(),
            me: me.clone(),
            side,
            white: self.white.clone(),
            black: self.black.clone(),
            variant: self.variant.clone(),
            start,
            pace,
            rated: self.rated,
            created_at: self.created_at,
        })
    }
}

/// The specification's `GameStateEvent`.
#[derive(Deserialize)]
pub(super) struct StateJson {
    moves: String,
    wtime: i64,
    btime: i64,
    status: String,
    winner: Option<String>,
    wdraw: Option<bool>,
    bdraw: Option<bool>,
    wtakeback: Option<bool>,
    btakeback: Option<bool>,
    expiration: Option<Expiration>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Expiration {
    idle_millis: i64,
    millis_to_move: i64,
}

impl StateJson {
    pub(super) fn has_unknown_status(&self) -> bool {
        Status::named(&self.status).is_none()
    }

    pub(super) fn to_state(&self, start: &Position) -> Result<GameState, Cause> {
        let winner = color(self.winner.as_deref());
        let presumed = if winner.is_some() { Status::Unknown } else { Status::Playing };
        Ok(GameState {
            moves: read_moves(start, &self.moves)?,
            white_time: millis(self.wtime),
            black_time: millis(self.btime),
            status: Status::named(&self.status).unwrap_or(presumed),
            winner,
            draw_offer: offering_side(self.wdraw, self.bdraw),
            takeback_offer: offering_side(self.wtakeback, self.btakeback),
            first_move_within: self.expiration.as_ref().map(|expiration| {
                millis(expiration.millis_to_move).saturating_sub(millis(expiration.idle_millis))
            }),
        })
    }
}

fn read_moves(start: &Position, text: &str) -> Result<Vec<Move>, Cause> {
    let mut position = start.clone();
    let mut moves = Vec::new();
    for word in text.split_ascii_whitespace() {
        let Ok(played) = position.read_move(word) else {
            return Err(Cause::Malformed(format!("{} is not a legal move", shown(word))));
        };
        position = position.after(played);
        moves.push(played);
    }
    Ok(moves)
}

fn offering_side(white: Option<bool>, black: Option<bool>) -> Option<Color> {
    Color::ALL.into_iter().find(|side| side.pick(white, black) == Some(true))
}

/// A time that is kept within what can be added to an instant.
pub(super) fn millis(count: i64) -> Duration {
    Duration::from_millis(count.clamp(0, u32::MAX.into()) as u64)
}
