//! How an engine that is another program can fail.

/// The failure of an engine that is another program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the engine `{engine}` {fault}")]
pub struct EngineError {
    /// Its name or, until it has given one, its command.
    pub engine: String,
    /// What went wrong.
    pub fault: Fault,
}

/// What an engine did wrong. It prints as the rest of a sentence about that engine.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// There is no such program.
    #[error("was not found: check its name, or give its path")]
    Missing,
    /// The system would not start it, for this reason.
    #[error("cannot be started: {0}")]
    CannotStart(String),
    /// It ended or stayed silent when it was greeted.
    #[error("does not speak UCI: it gave no answer to `uci`")]
    NotUci,
    /// It has no option of this name.
    #[error("has no option `{0}`")]
    NoOption(String),
    /// It cannot take a value for an option.
    #[error("needs {expected} for `{option}`, not `{found}`")]
    BadValue {
        /// The option.
        option: String,
        /// What it takes.
        expected: String,
        /// What it was to be given.
        found: String,
    },
    /// It ended while an answer was due.
    #[error("crashed")]
    Crashed,
    /// It ran on without answering.
    #[error("stopped answering")]
    Hung,
    /// It chose this move, which is not legal.
    #[error("played the illegal move `{0}`")]
    IllegalMove(String),
    /// It chose a move, but gave no score and line for any move that it was asked about.
    #[error("gave no score for the moves it was asked about")]
    NoAnalysis,
}
