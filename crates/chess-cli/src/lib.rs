//! The `chess-cli` program: its arguments, and the commands that go from files to files.
//!
//! The rules are in `chess-core`, and all that is interactive is in `chess-app`.

mod cli;
mod commands;

pub use cli::{commands, run};
// For the fuzzer.
pub use commands::queries::{Batch, BlockReader, Overlong};
