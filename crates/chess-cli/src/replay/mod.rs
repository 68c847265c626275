//! The `replay` command.

use std::process::ExitCode;

use anyhow::{Result, bail};

/// Not built yet
#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {}

pub(crate) fn run(_: &Arguments) -> Result<ExitCode> {
    bail!("`replay` is not built yet")
}
