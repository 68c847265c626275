//! What each command line does.

mod autopilot;
mod play;
mod replay;
mod scores;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use cli_support::DataFile;
use cli_support::text::printable;

use crate::PROGRAM;
use crate::cli::{Cli, Command};
use crate::preferences::Preferences;

pub(crate) fn run(cli: Cli) -> Result<ExitCode> {
    match cli.command {
        None => play::run(cli.play),
        Some(Command::Scores(args)) => scores::run(&args),
        Some(Command::Replay(args)) => replay::run(&args),
        Some(Command::Autopilot(args)) => autopilot::run(&args),
    }
}

/// Writes a result to standard output.
fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).context("cannot write the output")
}

/// Writes a message to standard error, which may have gone with the terminal.
fn tell(message: &str) {
    writeln!(io::stderr(), "{PROGRAM}: {}", printable(message)).ok();
}

/// The remembered settings, for a screen that does not change them.
fn remembered_preferences() -> Result<Preferences> {
    let mut file = DataFile::in_folder(&cli_support::data_folder()?);
    let preferences = file.read().inspect_err(|error| tell(&error.to_string())).unwrap_or_default();
    for warning in file.take_warnings() {
        tell(&warning);
    }
    Ok(preferences)
}
