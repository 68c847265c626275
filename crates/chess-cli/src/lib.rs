//! Chess in the terminal: files in and out, and the screens. The rules are in `chess-core`.
//!
//! Each module imports only from those after it in this list: `commands`, `screens`, `lines`,
//! `widgets`, `narration`, `session`, `storage`, `input`.

mod cli;
mod commands;
mod input;
mod lines;
mod narration;
mod screens;
mod session;
mod storage;
mod widgets;

pub use cli::{commands, run};
