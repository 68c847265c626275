//! What a solver can ask for, and the words for it.

use chess_core::Move;

use crate::board::command_table::{CommandTable, Entry};

/// Something that a solver does or asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Tries a move.
    Play(Move),
    /// Asks for the next step of help.
    Hint,
    /// Gives up.
    Solution,
    /// Goes on to the next puzzle.
    Next,
    /// Keeps this puzzle from coming back, and goes on to the next.
    Remove,
    /// Opens a puzzle that is over on the analysis board.
    Analyse,
    /// Asks for the solver's record.
    Statistics,
}

impl From<Move> for Command {
    fn from(chosen: Move) -> Self {
        Self::Play(chosen)
    }
}

pub(super) fn table() -> CommandTable<Command> {
    CommandTable::new([
        Entry::word("hint", Command::Hint).help("The motif, then the piece, then the move."),
        Entry::word("solution", Command::Solution)
            .aliases(&["resign"])
            .help("Give up, and see the solution."),
        Entry::word("skip", Command::Next)
            .aliases(&["next"])
            .help("Go on to the next puzzle. This one does not count."),
        Entry::word("remove", Command::Remove).help("Never set this puzzle again as a repeat."),
        Entry::word("analyse", Command::Analyse)
            .aliases(&["analyze"])
            .help("Try other moves, once the puzzle is over."),
        Entry::word("stats", Command::Statistics).help("Your rating, streak and results by motif."),
    ])
    .example("Nf3, g1f3", "Play a move.")
}
