//! `chess-cli lichess`: whole games against the stand-in, whose opponent each test moves.

mod fair_play;
mod faults;
mod games;
mod lobby;
mod login;
mod starting;
mod support;
#[cfg(unix)]
mod terminal;
mod token;
