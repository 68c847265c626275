//! The stream of a user's games and challenges.

use std::sync::mpsc::Receiver;

use serde::Deserialize;
use serde_json::Value;

use super::client::BoardClient;
use super::link::{Link, keep_open};
use super::listing::{Challenge, GameSummary};
use super::new_game::Forbidden;
use super::terms::{GameId, Player};
use crate::error::{Cause, Error};
use crate::feed::{Feed, Source, Waker};
use crate::site::UserName;
use crate::untrusted::shown;

/// News of the user's games and challenges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LobbyEvent {
    /// Who is logged in. It comes before each [`Link::Connected`].
    Account(UserName),
    /// The connection has changed. A new one repeats every game and challenge that still stands.
    Link(Link),
    /// A game is in progress.
    GameStarted(GameSummary),
    /// A game has ended.
    GameFinished(GameId),
    /// Someone challenges the user.
    Challenged(Challenge),
    /// Someone has sent a challenge that cannot be played here, and it is being declined.
    Unplayable(Challenge, Forbidden),
    /// A challenge has been withdrawn or declined.
    ChallengeGone(GameId),
    /// A challenge of the user's own has been declined.
    ChallengeDeclined {
        /// The challenge.
        id: GameId,
        /// The sentence that the other player chose.
        reason: String,
    },
    /// A reply has been sent, with this outcome.
    Answered(Reply, Result<(), Error>),
}

/// What the user says to a challenge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Starts the game, which has the challenge's id.
    Accept(GameId),
    /// Turns it down.
    Decline(GameId),
}

impl Reply {
    fn path(&self) -> String {
        match self {
            Self::Accept(id) => format!("/api/challenge/{id}/accept"),
            Self::Decline(id) => format!("/api/challenge/{id}/decline"),
        }
    }
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Line {
    GameStart { game: GameSummary },
    GameFinish { game: GameSummary },
    Challenge { challenge: Challenge },
    ChallengeCanceled { challenge: EndedChallenge },
    ChallengeDeclined { challenge: EndedChallenge },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct EndedChallenge {
    id: GameId,
    challenger: Option<Player>,
    decline_reason: Option<String>,
}

impl BoardClient {
    /// Follows the user's games and challenges. lichess allows a token one such stream at a time.
    pub fn lobby(&self, waker: Waker) -> Feed<LobbyEvent, Reply> {
        let reader = self.clone();
        let sender = self.clone();
        Feed::start(
            waker,
            move |source| keep_open(&reader, source, LobbyEvent::Link, || read(&reader, source)),
            move |replies: Receiver<Reply>, source| {
                for reply in replies {
                    let outcome = sender.command(&reply.path(), &[]);
                    source.emit(LobbyEvent::Answered(reply, outcome));
                }
            },
        )
    }
}

/// Reads one connection to its end, which is always a failure.
fn read(client: &BoardClient, source: &Source<LobbyEvent>) -> Result<(), Error> {
    let user = client.account()?;
    source.emit(LobbyEvent::Account(user.clone()));
    let lines = client.stream(source, |http| http.get("/api/stream/event", &[]))?;
    source.emit(LobbyEvent::Link(Link::Connected));
    for line in lines {
        for event in LobbyEvent::read(&line?, &user) {
            let refusal = event.refusal();
            source.emit(event);
            if let Some((reply, reason)) = refusal {
                // If this fails, the challenge expires or comes again with the next connection.
                client.command(&reply.path(), &[("reason", reason.to_owned())]).ok();
            }
        }
    }
    Err(Error::lichess(Cause::Cut))
}

impl LobbyEvent {
    /// What one `line` of the lobby's stream means to `user`.
    pub fn read(line: &Value, user: &UserName) -> Vec<Self> {
        // One event that we cannot read, of whatever type, is no reason to lose the others.
        let Ok(line) = Line::deserialize(line) else { return Vec::new() };
        match line {
            Line::GameStart { game } => vec![Self::GameStarted(game)],
            Line::GameFinish { game } => vec![Self::GameFinished(game.id)],
            Line::Challenge { challenge } if challenge.challenger.user.as_ref() == Some(user) => {
                Vec::new()
            }
            Line::Challenge { challenge } => match challenge.check() {
                Ok(()) => vec![Self::Challenged(challenge)],
                Err(forbidden) => vec![Self::Unplayable(challenge, forbidden)],
            },
            Line::ChallengeCanceled { challenge } => vec![Self::ChallengeGone(challenge.id)],
            Line::ChallengeDeclined { challenge } => {
                let EndedChallenge { id, challenger, decline_reason } = challenge;
                let mut events = vec![Self::ChallengeGone(id.clone())];
                if challenger.and_then(|player| player.user).as_ref() == Some(user) {
                    let reason = shown(&decline_reason.unwrap_or_default());
                    events.push(Self::ChallengeDeclined { id, reason });
                }
                events
            }
        }
    }

    /// The reply to a challenge that cannot be played, and lichess's word for the reason.
    fn refusal(&self) -> Option<(Reply, &'static str)> {
        let Self::Unplayable(challenge, forbidden) = self else { return None };
        let reason = if matches!(forbidden, Forbidden::Variant(_)) { "variant" } else { "tooFast" };
        Some((Reply::Decline(challenge.id.clone()), reason))
    }
}
