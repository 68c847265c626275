//! The Universal Chess Interface, by which GUIs talk to engines, from both ends.
//!
//! [`serve`] is our engine as a GUI sees it, and [`UciEngine`] runs another program as an engine.
//! This module is the one part of the crate that reads a clock, prints, or starts a process.

mod client;
mod limits;
mod server;

pub use client::{
    EngineCommand, Identity, InfoReader, InvalidCommand, InvalidOption, Timeouts, UciEngine,
    UciOption,
};
pub use limits::MAX_LINE_BYTES;
pub use server::{Arguments, serve};
