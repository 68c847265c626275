//! Stands in for lichess and chess.com on a loopback port, for tests and trials.
//!
//! It is written from the sites' specifications and recorded answers, and shares no code with our
//! clients. One address serves both sites, whose paths differ. `server` knows HTTP and the faults,
//! and each site's module knows its own paths.

mod chesscom;
pub mod games;
mod lichess;
mod message;
mod server;
mod stand_in;

pub use message::Request;
pub use server::Fault;
pub use stand_in::{DEAD_ADDRESS, StandIn};
