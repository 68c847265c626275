//! Snake for the terminal: the command line, the screens and the files. The rules are in
//! [`snake_core`].
//!
//! Each module imports only from those after it: `commands`, `app`, `screens`, `widgets`,
//! `narration`, `session`, `storage`.

mod app;
mod cli;
mod commands;
mod narration;
mod screens;
mod session;
mod storage;
mod widgets;

use std::process::ExitCode;

use clap::CommandFactory;
pub use storage::{CampaignProgress, Preferences, ScoreFile};

/// Runs the program with the arguments of this process.
pub fn main() -> ExitCode {
    cli_support::exit_code(cli::PROGRAM, commands::run(cli::parse()))
}

/// The definition of the command line, from which man pages and completions are made.
pub fn command() -> clap::Command {
    cli::Cli::command()
}
