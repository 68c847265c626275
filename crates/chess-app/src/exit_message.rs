//! What the program says on its way out.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use chess_files::open_game::Closing;
use cli_support::text::printable;

/// Lines for standard error, once the terminal is as it was found.
#[derive(Debug, Default)]
pub struct ExitMessage {
    /// The text may be anyone's.
    pub lines: Vec<String>,
    /// Something could not be saved anywhere.
    pub has_failed: bool,
    /// Drafts that were left behind. One may yet be restored and saved before the program ends.
    pub drafts: BTreeSet<PathBuf>,
}

impl ExitMessage {
    pub fn new(lines: Vec<String>, has_failed: bool) -> Self {
        Self { lines, has_failed, drafts: BTreeSet::new() }
    }

    /// Says where some games are, and gives in full any that could be saved nowhere.
    pub fn of_games(closings: Vec<Closing>) -> Self {
        let mut message = Self::default();
        for closing in closings {
            match closing {
                Closing::Saved(path) => message.lines.push(format!("Saved to {}", path.display())),
                Closing::Failed(cause) => message.lines.push(format!("Not saved: {cause}")),
                Closing::Drafted(path) => _ = message.drafts.insert(path),
                Closing::Unsaved(text) => {
                    message.has_failed = true;
                    let lines = ["Here is the game:", ""].into_iter().chain(text.lines());
                    message.lines.extend(lines.map(String::from));
                }
            }
        }
        message
    }

    pub fn extend(&mut self, other: Self) {
        self.lines.extend(other.lines);
        self.has_failed |= other.has_failed;
        self.drafts.extend(other.drafts);
    }

    /// Prints the lines, and returns the exit code that goes with them.
    pub fn print(mut self) -> ExitCode {
        self.lines.extend(self.drafts.iter().filter(|path| path.exists()).map(|path| {
            format!("Unsaved edits are kept, and will be offered next time: {}", path.display())
        }));
        warn(&self.lines);
        ExitCode::from(if self.has_failed { 2 } else { 0 })
    }
}

/// Prints `lines` of anyone's text to standard error, which may be a closed terminal by now.
pub fn warn(lines: &[String]) {
    for line in lines {
        writeln!(io::stderr(), "{}", printable(line)).ok();
    }
}
