//! Why a condition cannot be read, or judged.

use chess_core::pgn::{Fault, Finding, NoMainLine, Warning};

/// Why a text is not a condition. Each variant holds the offending text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConditionError {
    /// It is no date.
    #[error("`{0}` is not a date such as 1997, 1997.05 or 1997.05.11")]
    Date(String),
    /// It is no date, where a range of them would do too.
    #[error("`{0}` is not a date such as 1997, 1997.05 or 1997.05.11; a range is 1997..1999")]
    DateInRange(String),
    /// It could be either of these two dates.
    #[error("`{0}` could be {1} or {2}: write the year first")]
    AmbiguousDate(String, String, String),
    /// It is no rating.
    #[error("`{0}` is not a rating; a range is 2000..2400, 2000.. or ..2400")]
    Rating(String),
    /// It is no ECO code.
    #[error("`{0}` is not an ECO code from A00 to E99; a range is B20..B99")]
    Eco(String),
    /// The range ends before it starts.
    #[error("the range `{0}` ends before it starts")]
    Backwards(String),
    /// It is no tag with a value.
    #[error("`{0}` is not NAME=TEXT, such as Event=Olympiad")]
    Tag(String),
    /// It is no material.
    #[error("`{0}` is not the pieces of White and of Black, such as KRPvKR")]
    Material(String),
    /// The moves have this fault.
    #[error("{0}")]
    Moves(String),
    /// The moves go on after a result.
    #[error("these are the moves of more than one game")]
    SeveralGames,
}

/// Why a question about a game has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// This fault comes before the answer.
    Fault(Box<Finding<Fault>>),
    /// This tag is beyond reading, and may have been the one that has the answer.
    Tag(Box<Finding<Warning>>),
    /// The answer depends on how this date is read.
    Date(String),
    /// The game is played by the rules of this variant.
    Variant(String),
}

impl From<Box<Finding<Fault>>> for Unreadable {
    fn from(fault: Box<Finding<Fault>>) -> Self {
        Self::Fault(fault)
    }
}

impl From<NoMainLine> for Unreadable {
    fn from(cause: NoMainLine) -> Self {
        match cause {
            NoMainLine::Fault(fault) => fault.into(),
            NoMainLine::Variant(name) => Self::Variant(name),
        }
    }
}
