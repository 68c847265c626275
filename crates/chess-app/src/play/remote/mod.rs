//! A game against a player on lichess, whose server keeps its moves, clocks and result.
//!
//! Outside help costs a player their account, so there is nothing here to give any. A
//! [`RemoteGame`] has no engine, and until the server says that it is over it has no `OpenGame`,
//! which is what a file, the review and the analysis board each need.

mod command;
mod connection;
mod event;
mod game;
mod keys;
mod leaving;
mod mirror;
mod record;
mod requests;
mod script;
#[cfg(test)]
mod tests;
mod view;
mod words;

pub use self::command::parse_unlisted;
pub(super) use self::command::table;
pub(super) use self::event::Event;
pub(super) use self::game::RemoteGame;
pub(super) use self::keys::keys;
pub(super) use self::leaving::leave;
pub(super) use self::view::{next_change, scene};
pub(super) use self::words::{describe, status};
