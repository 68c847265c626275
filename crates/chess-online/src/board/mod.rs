//! Playing on lichess, through its Board API.
//!
//! A [`BoardClient`] gives three kinds of [`Feed`]: the [lobby](BoardClient::lobby) with its games
//! and challenges, an [offer](BoardClient::offer) of a new game, and a [game](BoardClient::game).
//! Only the fields that we need are read, and unknown events are passed over. All text in an event
//! is short and printable.

mod action;
mod client;
mod game;
mod game_state;
mod link;
mod listing;
mod lobby;
mod new_game;
mod offer;
mod pace;
mod terms;

pub use action::Action;
pub use client::{BoardClient, GamesInProgress};
pub use game::{ChatLine, GameEvent, GameStream};
pub use game_state::{GameSetup, GameState};
pub use link::Link;
pub use listing::{Challenge, GameSummary};
pub use lobby::{LobbyEvent, Reply};
pub use new_game::{Forbidden, NewGame, Opponent};
pub use offer::{NewChallenge, OfferEvent};
pub use pace::{InvalidPace, Pace};
pub use terms::{GameId, InvalidGameId, Player};

pub use crate::feed::{Feed, FeedThreads, Waker};
pub use crate::lichess::names::{Status, Variant};
