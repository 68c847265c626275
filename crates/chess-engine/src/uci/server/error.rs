//! Faults in a GUI's commands.

use chess_core::{FenError, Refusal, StaleCastling, excerpt};

/// What is wrong with a command. Quoted text may hold control codes.
#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum CommandError {
    #[error("the line is longer than 1 MiB")]
    TooLong,
    #[error("`position` needs `startpos` or `fen`")]
    PositionMissing,
    #[error("bad FEN: {0}")]
    Fen(FenError),
    #[error("{0}")]
    StaleCastling(StaleCastling),
    #[error("skipped `{0}`: moves must come after the word `moves`")]
    Skipped(String),
    #[error("cannot play `{text}`: {refusal}")]
    Move { text: String, refusal: Refusal },
    #[error("there is no position to search, since the last one was refused")]
    NoPosition,
    #[error("there is no option `{0}`")]
    UnknownOption(String),
    #[error("`{name}` needs {expected}, not `{found}`")]
    Value { name: String, expected: String, found: String },
}

impl CommandError {
    /// An option or an argument of `go` has a bad value.
    pub(super) fn value(name: &str, expected: impl Into<String>, found: &str) -> Self {
        let name = name.to_owned();
        let found = excerpt(found.as_bytes());
        Self::Value { name, expected: expected.into(), found }
    }
}
