//! What the lobby reports.

use std::time::Duration;

use chess_online::Error;
use chess_online::board::{Challenge, Forbidden, GameId, GameSummary, NewGame};

/// Something that has happened in the lobby.
#[derive(Clone, Debug)]
pub(crate) enum Event {
    /// The event stream is down, and is tried again after this long.
    Disconnected(Error, Duration),
    Reconnected,
    /// The event stream will not come back, as when the token is refused.
    Lost(Error),
    /// A request that no game depends on has failed.
    Failed(Error),

    Challenged(Challenge),
    /// This challenge was declined without asking, for this reason.
    Unplayable(Challenge, Forbidden),
    /// The user has declined this challenge.
    Declined(Challenge),
    Withdrawn(Challenge),
    /// The sentence with which a challenge of the user's own was declined.
    DeclineReason(String),

    /// A game has started that was not being waited for.
    Started(GameSummary),
    /// The clock of this game runs while another is open.
    AlsoRunning(GameSummary),
    /// The user has given up waiting for this game.
    Cancelled(NewGame),
    /// The game that was waited for is not coming.
    Missed(Miss),
    /// This game is to be opened now.
    Ready(GameId),
}

/// Why no game came of a request for one.
#[derive(Clone, Debug)]
pub(crate) enum Miss {
    /// It is a correspondence offer, which stays on lichess until it is taken.
    Posted(NewGame),
    Declined(NewGame),
    Expired(NewGame),
    Failed(Error),
}
