//! Tests of the engine through its public interface. Only those of UCI read a real clock.

mod analysis;
mod client;
#[cfg(unix)]
mod client_faults;
mod evaluation;
mod levels;
mod limits;
mod search;
mod support;
mod uci;
