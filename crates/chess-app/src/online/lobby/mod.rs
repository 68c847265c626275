//! The way into a game on lichess: games in progress, challenges, and asking for a new game.
//!
//! lichess allows one event stream on a token, and the lobby holds it. It lives in the context,
//! so that it is still heard during a game. Every game opens above the lobby, and returns to it.

mod command;
pub(crate) mod event;
mod form;
mod games;
pub(crate) mod lines;
mod login;
mod offer;
mod rows;
mod screen;
pub(crate) mod session;
#[cfg(test)]
mod tests;
pub(crate) mod visit;
pub(crate) mod words;

pub use self::command::{DEFAULT_PACE, parse as parse_command};
pub use self::screen::LobbyScreen;
pub use self::session::Start;
