//! Clients for lichess and chess.com, and the import of a player's games from them.
//!
//! [`http`] is the only way to the network, and nothing here uses it unless it is called to.
//! [`lichess`] and [`chesscom`] turn the sites' answers into game trees. [`import`] decides what to
//! ask for, from what [`accounts`] says is still owed.

pub mod accounts;
pub mod chesscom;
mod error;
mod fetched;
pub mod http;
pub mod import;
pub mod lichess;
mod site;

pub use error::{Cause, Error};
pub use fetched::{OwnGame, Skip};
pub use site::{Account, InvalidUserName, Site, UnixMillis, UserName};
