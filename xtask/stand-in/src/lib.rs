//! Stands in for lichess and chess.com on a loopback port, for tests and trials.
//!
//! It is written from the sites' specifications and recorded answers, and shares no code with our
//! clients. One address serves both sites, whose paths differ. `server` knows HTTP and the faults,
//! and each site's module knows its own paths. In a game on lichess the client is
//! [`games::USER`], and a test plays the [`Opponent`].

mod chesscom;
pub mod games;
mod lichess;
mod message;
mod opponent;
mod playing;
mod server;
mod stand_in;
mod state;
mod streams;

pub use chess_core::{CastlingNotation, Color};
pub use lichess::board::terms::{Pace, Terms};
pub use message::Request;
pub use opponent::Opponent;
pub use server::{Fault, visit};
pub use stand_in::{DEAD_ADDRESS, StandIn};
pub use streams::Disturbance;
