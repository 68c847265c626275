//! Making the built-in puzzles: `mine` finds them, `label` rates them, `verify` searches them
//! again, `pick` chooses among them, and `check` measures them against another engine.

mod boosting;
mod check;
mod difficulty;
mod label;
mod mine;
mod pick;
mod rows;
mod traits;
mod verify;

use std::process::ExitCode;

use anyhow::Result;

/// Make and check the built-in puzzles
#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Mine(mine::Arguments),
    Label(label::Arguments),
    Verify(verify::Arguments),
    Pick(pick::Arguments),
    Check(check::Arguments),
}

pub(crate) fn run(command: &Command) -> Result<ExitCode> {
    match command {
        Command::Mine(arguments) => mine::run(arguments),
        Command::Label(arguments) => label::run(arguments),
        Command::Verify(arguments) => verify::run(arguments),
        Command::Pick(arguments) => pick::run(arguments),
        Command::Check(arguments) => check::run(arguments),
    }
}
