//! How to start an engine: its command line, its options, and how long to wait for it.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

/// A program and its arguments. No shell is involved in running it.
///
/// It parses from the path of a file, or else from words, which quotation marks hold together. A
/// backslash is itself, as in a Windows path, except that on Unix it escapes a space or a quotation mark.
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
    /// It ends inside quotation marks.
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

/// How long an engine may keep us waiting before it counts as hung.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timeouts {
    /// To start, or to take an option. A large network takes many seconds to load.
    pub loading: Duration,
    /// For any other answer that is due.
    pub answer: Duration,
}

impl Default for Timeouts {
    fn default() -> Self {
        Self { loading: Duration::from_secs(120), answer: Duration::from_secs(10) }
    }
}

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
        let mut words = split_words(text)?.into_iter();
        let program = words.next().ok_or(InvalidCommand::Empty)?;
        Ok(Self { program, arguments: words.collect() })
    }
}

fn split_words(text: &str) -> Result<Vec<String>, InvalidCommand> {
    let mut words = Vec::new();
    let mut word = None::<String>;
    let mut open_quote = None;
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match (character, open_quote) {
            ('\'' | '"', None) => {
                open_quote = Some(character);
                word.get_or_insert_default();
            }
            (_, Some(quote)) if character == quote => open_quote = None,
            (' ' | '\t' | '\n', None) => words.extend(word.take()),
            ('\\', None | Some('"')) if cfg!(unix) => {
                let escapable = if open_quote.is_some() { "\"" } else { "\"' " };
                let escaped = characters.next_if(|&next| escapable.contains(next));
                word.get_or_insert_default().push(escaped.unwrap_or(character));
            }
            _ => word.get_or_insert_default().push(character),
        }
    }
    if open_quote.is_some() {
        return Err(InvalidCommand::OpenQuote);
    }
    words.extend(word);
    Ok(words)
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
        if text.contains(char::is_control) {
            return Err(InvalidOption);
        }
        let (name, value) = text.split_once('=').ok_or(InvalidOption)?;
        Ok(Self::new(name.trim(), value.trim()))
    }
}

impl fmt::Display for UciOption {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}={}", self.name, self.value)
    }
}
