//! The `uci` command: the same as the `chess-engine` program.

use std::process::ExitCode;

use anyhow::Result;
pub(crate) use chess_engine::uci::Arguments;

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    arguments.run()?;
    Ok(ExitCode::SUCCESS)
}
