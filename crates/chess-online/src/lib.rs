//! Clients for lichess and chess.com, and the import of a player's games from them.
//!
//! [`http`] is the only way to the network, and nothing here uses it unless it is called to.
//! [`lichess`] and [`chesscom`] turn the sites' answers into game trees. [`import`] decides what to
//! ask for, from what [`accounts`] says is still owed. [`board`] plays on lichess, with the token
//! that [`login`] obtains and keeps.

pub mod accounts;
pub mod board;
pub mod chesscom;
mod error;
mod feed;
mod fetched;
pub mod http;
pub mod import;
pub mod lichess;
pub mod login;
mod site;
mod token;
mod untrusted;

pub use error::{Cause, Error, LOGIN_ADVICE};
pub use fetched::{OwnGame, Skip};
pub use site::{Account, InvalidUserName, Site, UnixMillis, UserName};
pub use token::{InvalidToken, Token};
