//! Our engine as a GUI sees it.
//!
//! One thread reads commands and another searches. The first never waits for a search, so `stop`,
//! `isready` and `quit` are always heard: a `go` joins a queue, with the options then in force.

mod command;
mod error;
mod go;
mod options;
mod program;
mod replies;
mod searcher;
mod session;

pub use program::Arguments;
pub use session::serve;
