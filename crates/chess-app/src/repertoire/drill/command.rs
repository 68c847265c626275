//! What can be asked for in the drill, and the words for it.

use chess_core::Move;

use crate::board::command_table::{CommandTable, Entry};

/// Something that the player does or asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Answers with a move.
    Play(Move),
    /// Gives up.
    Solution,
    /// Goes on from a move that has been shown or answered.
    Next,
    /// Shows all of the comments on the move in view.
    Comments,
    /// Opens the position in view on the analysis board.
    Analyse,
    /// Plays on from the position in view against the computer.
    PlayOn,
}

impl From<Move> for Command {
    fn from(chosen: Move) -> Self {
        Self::Play(chosen)
    }
}

pub(super) fn table() -> CommandTable<Command> {
    CommandTable::new([
        Entry::word("solution", Command::Solution).help("Give up, and see your move."),
        Entry::word("analyse", Command::Analyse)
            .aliases(&["analyze"])
            .help("Open this position on the analysis board."),
        Entry::word("computer", Command::PlayOn).help("Play on from here against the computer."),
    ])
    .example("Nf3, g1f3", "Play your move.")
}
