//! What the program says on its way out.

use std::io::{self, Write};
use std::process::ExitCode;

use cli_support::text::printable;

/// Lines for standard error, once the terminal is as it was found.
#[derive(Debug, Default)]
pub(crate) struct ExitMessage {
    /// The text may be anyone's.
    pub(crate) lines: Vec<String>,
    /// Something could not be saved anywhere.
    pub(crate) has_failed: bool,
}

impl ExitMessage {
    pub(crate) fn extend(&mut self, other: Self) {
        self.lines.extend(other.lines);
        self.has_failed |= other.has_failed;
    }

    /// Prints the lines, and returns the exit code that goes with them.
    pub(crate) fn print(self) -> ExitCode {
        warn(&self.lines);
        ExitCode::from(if self.has_failed { 2 } else { 0 })
    }
}

/// Prints `lines` of anyone's text to standard error, which may be a closed terminal by now.
pub(crate) fn warn(lines: &[String]) {
    for line in lines {
        writeln!(io::stderr(), "{}", printable(line)).ok();
    }
}
