//! Telling the user about malformed lines.

use std::io::{self, Write};
use std::process::ExitCode;

use chess_core::query::LineError;
use cli_support::text::printable;

/// Reports the first faults of a file on standard error, and counts them all.
///
/// A failure to report is ignored: there is nowhere left to say so, and the exit code still tells.
pub(crate) struct FaultLog<'a> {
    /// The file's name, as messages give it.
    file: &'a str,
    /// How many faults there have been.
    count: u64,
}

impl<'a> FaultLog<'a> {
    /// How many faults are reported one by one.
    pub(crate) const MOST_REPORTED: usize = 20;

    /// A log with no faults yet.
    pub(crate) fn new(file: &'a str) -> Self {
        Self { file, count: 0 }
    }

    /// How many faults there have been.
    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    /// Counts a fault, and reports it if it is among the first.
    pub(crate) fn report(&mut self, line: u64, error: &LineError) {
        self.count += 1;
        if self.count <= Self::MOST_REPORTED as u64 {
            let cause = error.to_string();
            writeln!(io::stderr(), "{}:{line}:{}: {}", self.file, error.column, printable(&cause))
                .ok();
        }
    }

    /// Counts faults that come too late to be reported.
    pub(crate) fn add_unreported(&mut self, count: u64) {
        self.count += count;
    }

    /// Sums up, with the `consequence` of any faults, and returns the exit code.
    pub(crate) fn finish(self, consequence: &str) -> ExitCode {
        let most = Self::MOST_REPORTED as u64;
        let lines = match self.count {
            0 => return ExitCode::SUCCESS,
            1 => "1 malformed line".to_owned(),
            count if count <= most => format!("{count} malformed lines"),
            count => format!("{count} malformed lines (the first {most} are shown)"),
        };
        writeln!(io::stderr(), "{}: {lines}, {consequence}", self.file).ok();
        ExitCode::FAILURE
    }
}
