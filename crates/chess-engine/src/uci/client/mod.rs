//! Another program as an engine. Whatever it does wrong is an error that names it.

mod connection;
mod engine;
mod identity;
mod info;
mod launch;
mod process;
#[cfg(unix)]
mod process_group;
mod quote;
mod request;

pub use engine::UciEngine;
pub use identity::Identity;
pub use info::InfoReader;
pub use launch::{EngineCommand, InvalidCommand, InvalidOption, Timeouts, UciOption};
