//! Chess in the terminal: files in and out, and the screens. The rules are in `chess-core`.
//!
//! Each command has a module with its arguments and its `run`.

mod check;
mod cli;
mod games;
mod glyphs;
mod input;
mod perft;
mod pipeline;
mod play;
mod queries;
mod replay;
mod screen;
mod show;
mod thinker;
mod uci;
mod words;

pub use cli::{command, run};
