//! What a player can do in a game, and the order in which it is sent.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use chess_core::{CastlingNotation, Move};

use super::client::BoardClient;
use super::terms::GameId;
use crate::error::Error;

/// How long a move waits for the answer to an earlier request.
const LONGEST_MOVE_DELAY: Duration = Duration::from_secs(1);

/// What a player can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Plays a move.
    Move(Move),
    /// Offers or accepts a draw or, with `false`, declines one.
    Draw(bool),
    /// Asks for or grants a takeback or, with `false`, declines one.
    Takeback(bool),
    /// Gives up.
    Resign,
    /// Calls the game off, before both sides have moved.
    Abort,
    /// Claims a win from an opponent who has left.
    ClaimVictory,
    /// Claims a draw from an opponent who has left.
    ClaimDraw,
    /// Says something to the opponent.
    Chat(String),
}

impl Action {
    pub(super) fn send(
        &self,
        client: &BoardClient,
        id: &GameId,
        castling: CastlingNotation,
    ) -> Result<(), Error> {
        let word = |agrees: bool| if agrees { "yes" } else { "no" };
        let mut form = Vec::new();
        let path = match self {
            Self::Move(played) => format!("move/{}", played.coordinates(castling)),
            Self::Draw(agrees) => format!("draw/{}", word(*agrees)),
            Self::Takeback(agrees) => format!("takeback/{}", word(*agrees)),
            Self::Resign => "resign".to_owned(),
            Self::Abort => "abort".to_owned(),
            Self::ClaimVictory => "claim-victory".to_owned(),
            Self::ClaimDraw => "claim-draw".to_owned(),
            Self::Chat(text) => {
                form = vec![("room", "player".to_owned()), ("text", text.clone())];
                "chat".to_owned()
            }
        };
        client.command(&format!("/api/board/game/{id}/{path}"), &form)
    }
}

/// Work for the thread that sends.
enum Job {
    Send(Action),
    /// Say when every earlier request has ended.
    Flush(Sender<()>),
}

/// Gives `send` each of `actions` in turn. The clock runs while a move waits, so any request of
/// `client` that holds one up for long is ended.
pub(super) fn send_in_order(
    actions: Receiver<Action>,
    client: &BoardClient,
    send: impl Fn(Action) + Send,
) {
    let (jobs, queue) = mpsc::channel();
    thread::scope(move |scope| {
        scope.spawn(move || {
            for job in queue {
                match job {
                    Job::Send(action) => send(action),
                    Job::Flush(done) => {
                        client.wait_until_idle();
                        done.send(()).ok();
                    }
                }
            }
        });
        for action in actions {
            if matches!(action, Action::Move(_)) {
                let (done, flushed) = mpsc::channel();
                jobs.send(Job::Flush(done)).ok();
                while flushed.recv_timeout(LONGEST_MOVE_DELAY) == Err(RecvTimeoutError::Timeout) {
                    client.hang_up();
                }
            }
            jobs.send(Job::Send(action)).ok();
        }
    });
}
