//! How to start an engine: its command line and its options.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

/// A program and its arguments. No shell is involved in running it.
///
/// It parses from the path of a file, or else from words that are quoted as in a shell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineCommand {
    pub(super) program: String,
    pub(super) arguments: Vec<String>,
}

/// Text that is no command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidCommand {
    /// It has no words.
    #[error("the command is empty")]
    Empty,
    /// It ends inside quotation marks, or with a backslash.
    #[error("a quotation mark is not closed")]
    OpenQuote,
}

/// A value for one of an engine's options. It parses from and prints as `NAME=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UciOption {
    pub(super) name: String,
    pub(super) value: String,
}

/// Text that sets no option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected NAME=VALUE on one line, such as Threads=2")]
pub struct InvalidOption;

impl EngineCommand {
    /// The command that runs `program` with these `arguments`.
    pub fn new(program: &str, arguments: &[&str]) -> Self {
        let arguments = arguments.iter().map(|&argument| argument.to_owned()).collect();
        Self { program: program.to_owned(), arguments }
    }
}

impl FromStr for EngineCommand {
    type Err = InvalidCommand;

    fn from_str(text: &str) -> Result<Self, InvalidCommand> {
        if text.contains(std::path::is_separator) && Path::new(text).is_file() {
            return Ok(Self::new(text, &[]));
        }
        let mut words = shlex::split(text).ok_or(InvalidCommand::OpenQuote)?.into_iter();
        let program = words.next().ok_or(InvalidCommand::Empty)?;
        Ok(Self { program, arguments: words.collect() })
    }
}

impl UciOption {
    /// The option `name`, in any case, set to `value`.
    pub fn new(name: &str, value: impl fmt::Display) -> Self {
        Self { name: name.to_owned(), value: value.to_string() }
    }
}

impl FromStr for UciOption {
    type Err = InvalidOption;

    fn from_str(text: &str) -> Result<Self, InvalidOption> {
        let parts = text.split_once('=').filter(|_| !text.contains(char::is_control));
        parts.map(|(name, value)| Self::new(name.trim(), value.trim())).ok_or(InvalidOption)
    }
}

impl fmt::Display for UciOption {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}={}", self.name, self.value)
    }
}
