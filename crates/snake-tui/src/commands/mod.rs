//! What each command line does.

mod autopilot;
mod daily_history;
mod launch;
mod levels;
mod output;
mod play;
mod replay;
mod scores;

use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;

use self::output::report;
use crate::cli::{Cli, Command};

pub(crate) fn run(cli: Cli) -> Result<ExitCode> {
    if let Some(code) = cli.manuals.run(|| vec![Cli::command()])? {
        return Ok(code);
    }
    let result = match cli.command {
        None => play::solo(&cli.play),
        Some(Command::Campaign(args)) => play::campaign(&args),
        Some(Command::Duel(args)) => play::duel(&args),
        Some(Command::Daily(args)) => play::daily(&args),
        Some(Command::Levels(action)) => levels::run(&action),
        Some(Command::Scores(args)) => scores::run(&args),
        Some(Command::Replay(args)) => replay::run(&args),
        Some(Command::Autopilot(args)) => autopilot::run(&args),
    };
    result.or_else(|error| error.downcast().map(|error| report(&error).into()))
}
