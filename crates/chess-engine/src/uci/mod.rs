//! The Universal Chess Interface, by which GUIs talk to engines, from both ends.
//!
//! [`UciEngine`] runs another program as an engine. This module is the one part of the crate that
//! reads a clock or starts a process.

mod client;
mod command;
mod line;

pub use client::{EngineCommand, InfoReader, InvalidCommand, InvalidOption, UciEngine, UciOption};
pub use command::{Command, CommandError, Go, Setting, parse};
pub use line::MAX_LINE_BYTES;
