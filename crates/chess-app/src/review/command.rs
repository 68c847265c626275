//! What can be asked of a review, and the words for it.

use chess_core::{Color, Move};

use crate::board::command_table::{CommandTable, Entry};

/// What a key, a click or a typed line asks of a review.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    /// Show the position after this many moves of the game.
    GoTo(usize),
    /// Show the next error or, in a retry, retry it.
    NextError,
    PreviousError,
    BetterLine,
    Refutation,
    /// Leave a line or a retry.
    ReturnToGame,
    Retry,
    Try(Move),
    Hint,
    /// Stop at the errors of the next of White, Black and both.
    CycleSide,
    /// Keep the user's mistakes as puzzles. They may have said which side is theirs.
    Keep(Option<Color>),
    Train,
    Analyse,
}

impl From<Move> for Command {
    fn from(tried: Move) -> Self {
        Self::Try(tried)
    }
}

pub(super) fn table() -> CommandTable<Command> {
    CommandTable::new([
        Entry::word("next", Command::NextError)
            .aliases(&["n", "skip"])
            .help("Go to another mistake."),
        Entry::word("previous", Command::PreviousError),
        Entry::word("retry", Command::Retry).help("Look for a better move, or stop looking."),
        Entry::word("back", Command::ReturnToGame).aliases(&["q"]),
        Entry::word("hint", Command::Hint).help("Get help with that."),
        Entry::word("answer", Command::BetterLine).aliases(&["b", "best", "solution"]),
        Entry::word("keep", Command::Keep(None)).help("Keep mistakes as puzzles, or solve them."),
        Entry::word("train", Command::Train),
        Entry::word("analyse", Command::Analyse)
            .aliases(&["analyze"])
            .help("Take the marks to the analysis board."),
    ])
}
