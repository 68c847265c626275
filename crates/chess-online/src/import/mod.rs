//! Bringing in an account's games, so that none is missed however often the work is cut short.
//!
//! Games are stored in batches, and the account's [history](crate::accounts::History) is advanced
//! only once they are. A failure or a kill can therefore make a game come again, which the
//! [`Receiver`] must allow for, but can never leave one out.

mod chesscom;
mod ledger;
mod lichess;
mod report;
mod run;
mod study;

pub use report::{ImportError, Reach, Receiver, Status};
pub use run::{LATEST_GAMES, import};
pub use study::fetch_study;
