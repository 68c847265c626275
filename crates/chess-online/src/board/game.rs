//! The stream of one game.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use chess_core::{CastlingNotation, Position};
use serde::Deserialize;
use serde_json::Value;

use super::action::{Action, send_in_order};
use super::client::BoardClient;
use super::game_state::{FullJson, GameSetup, GameState, StateJson, millis};
use super::link::{Link, keep_open};
use super::terms::GameId;
use crate::error::{Cause, Error};
use crate::feed::{Feed, Source, Waker, lock};
use crate::lichess::names::{Status, Variant};
use crate::site::UserName;
use crate::untrusted::shown;

/// News of a game. After a state that [is over](Status::is_over), only chat and answers come.
#[derive(Clone, Debug, PartialEq)]
pub enum GameEvent {
    /// The connection has changed.
    Link(Link),
    /// The whole game, which comes first on every connection. It is newer than every move whose
    /// answer has come before it.
    Full(Box<GameSetup>, GameState),
    /// A move, an offer, a takeback or the end. The same state may come twice.
    State(GameState),
    /// Something said between the players, by either of them or by lichess.
    Chat(ChatLine),
    /// The opponent has left.
    OpponentGone {
        /// The time until a win or a draw may be claimed.
        claim_in: Option<Duration>,
    },
    /// The opponent is there again.
    OpponentBack,
    /// An action has been sent, with this outcome. If it failed but [was not
    /// refused](Error::is_refusal), a [`Full`](Self::Full) follows and shows whether it was done.
    Answered(Action, Result<(), Error>),
}

/// A line of the players' chat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChatLine {
    /// Who wrote it.
    pub from: String,
    /// What they wrote.
    pub text: String,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Line {
    GameFull(Box<FullJson>),
    GameState(StateJson),
    #[serde(rename = "chatLine")]
    Chat {
        room: String,
        username: String,
        text: String,
    },
    OpponentGone {
        gone: bool,
        claim_win_in_seconds: Option<i64>,
    },
    #[serde(other)]
    Unknown,
}

impl BoardClient {
    /// Follows one of the user's games until it is over.
    pub fn game(&self, id: GameId, waker: Waker) -> Feed<GameEvent, Action> {
        let game = Arc::new(Game {
            client: self.clone(),
            id,
            castling: OnceLock::new(),
            moves_answered: Mutex::new(0),
        });
        let same_game = Arc::clone(&game);
        Feed::start(
            waker,
            move |source| keep_open(&game.client, source, GameEvent::Link, || game.read(source)),
            move |actions, source| {
                send_in_order(actions, &same_game.client, |action| same_game.act(action, source));
            },
        )
    }
}

/// What the thread that reads a game shares with the one that acts in it.
struct Game {
    client: BoardClient,
    id: GameId,
    castling: OnceLock<CastlingNotation>,
    /// It is held while an event is emitted, so that it agrees with the order of the events.
    moves_answered: Mutex<u32>,
}

/// Reads the lines of one connection, and knows what it has shown so far.
#[derive(Debug, Default)]
pub struct GameStream {
    start: Option<Position>,
    is_over: bool,
    /// The last state, if its status is unknown. It was the end if the stream now closes.
    in_doubt: Option<GameState>,
}

impl Game {
    fn act(&self, action: Action, source: &Source<GameEvent>) {
        let castling = self.castling.get().copied().unwrap_or(CastlingNotation::Chess960);
        let outcome = action.send(&self.client, &self.id, castling);
        let is_in_doubt = outcome.as_ref().is_err_and(|error| !error.is_refusal());
        let mut moves_answered = lock(&self.moves_answered);
        *moves_answered += u32::from(matches!(action, Action::Move(_)));
        source.emit(GameEvent::Answered(action, outcome));
        if is_in_doubt {
            source.interrupt();
        }
    }

    /// Reads one connection to its end, which is a success if the game is over.
    fn read(&self, source: &Source<GameEvent>) -> Result<(), Error> {
        let user = self.client.account()?;
        let path = format!("/api/board/game/stream/{}", self.id);
        let answered_before = *lock(&self.moves_answered);
        let lines = self.client.stream(source, |http| http.get(&path, &[]))?;
        source.emit(GameEvent::Link(Link::Connected));
        let mut stream = GameStream::default();
        for line in lines {
            if stream.is_over && line.is_err() {
                return Ok(());
            }
            if let Some(event) = stream.event(line?, &user).map_err(Error::lichess)? {
                if let GameEvent::Full(setup, _) = &event {
                    self.castling.get_or_init(|| match setup.variant {
                        Variant::Standard => CastlingNotation::Standard,
                        _ => CastlingNotation::Chess960,
                    });
                }
                let moves_answered = lock(&self.moves_answered);
                // It may have been made before that move, which would then seem to be lost.
                if matches!(event, GameEvent::Full(..)) && *moves_answered != answered_before {
                    source.interrupt();
                    return Err(Error::lichess(Cause::Cut));
                }
                source.emit(event);
            }
        }
        if let Some(state) = stream.in_doubt {
            source.emit(GameEvent::State(GameState { status: Status::Unknown, ..state }));
        } else if !stream.is_over {
            return Err(Error::lichess(Cause::Cut));
        }
        Ok(())
    }
}

impl GameStream {
    /// What the next `line` means to `user`, if anything.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or the game cannot be played here.
    pub fn event(&mut self, line: Value, user: &UserName) -> Result<Option<GameEvent>, Cause> {
        let line =
            Line::deserialize(line).map_err(|error| Cause::Malformed(shown(&error.to_string())))?;
        Ok(Some(match line {
            Line::Chat { room, username, text } if room == "player" => {
                GameEvent::Chat(ChatLine { from: shown(&username), text: shown(&text) })
            }
            // Spectators may suggest moves, so a player must not see what they write.
            Line::Chat { .. } | Line::Unknown => return Ok(None),
            _ if self.is_over => return Ok(None),
            Line::GameFull(full) => {
                let setup = full.to_setup(user)?;
                self.start = Some(setup.start.clone());
                GameEvent::Full(Box::new(setup), self.advance(&full.state)?)
            }
            Line::GameState(state) => GameEvent::State(self.advance(&state)?),
            Line::OpponentGone { gone: true, claim_win_in_seconds: seconds } => {
                let claim_in = seconds.map(|seconds| millis(seconds.saturating_mul(1000)));
                GameEvent::OpponentGone { claim_in }
            }
            Line::OpponentGone { gone: false, .. } => GameEvent::OpponentBack,
        }))
    }

    fn advance(&mut self, json: &StateJson) -> Result<GameState, Cause> {
        let Some(start) = &self.start else {
            return Err(Cause::Malformed("moves came before their game".to_owned()));
        };
        let state = json.to_state(start)?;
        self.is_over = state.status.is_over();
        let is_in_doubt = json.has_unknown_status() && !self.is_over;
        self.in_doubt = is_in_doubt.then(|| state.clone());
        Ok(state)
    }
}
