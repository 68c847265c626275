//! Results and messages.

use std::io::{self, Write};

use anyhow::{Context, Result};
use cli_support::text::printable;

use crate::cli::PROGRAM;
use crate::storage::files::FileError;

/// Says what is wrong with a file, and gives the exit code for that.
pub(super) fn report(error: &FileError) -> u8 {
    tell(&error.to_string());
    if let FileError::Faulty { .. } = error { 1 } else { 2 }
}

/// Writes a result to standard output.
pub(super) fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).context("cannot write the output")
}

/// Writes a message to standard error, which may have gone with the terminal.
pub(super) fn tell(message: &str) {
    writeln!(io::stderr(), "{PROGRAM}: {}", printable(message)).ok();
}
