//! What a player can ask for, and the words for it.

use std::path::PathBuf;

use chess_core::{Color, Move};

use crate::board::command_table::{CommandTable, Entry, path, side};

/// Something that a player does or asks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Makes a move.
    Play(Move),
    /// Steps back over a move, or over an ending that was declared.
    Undo,
    /// Plays again what was taken back.
    Redo,
    /// Adds a note to the move in view.
    Note(String),
    /// Lists the notes.
    Notes,
    /// Claims a draw if there is one to claim, or else offers one for this side.
    Draw(Option<Color>),
    /// Agrees to the draw on offer.
    Accept,
    /// Declines it.
    Decline,
    /// Gives up. Without a side: the computer's opponent, or else the side to move.
    Resign(Option<Color>),
    /// Starts again with the sides swapped.
    Rematch,
    /// Stops the clocks, or starts them.
    TogglePause,
    /// Starts the clocks.
    Resume,
    /// Says the time left.
    Clocks,
    /// Brings the game as it stands back into view.
    ReturnToGame,
    /// Asks for a move in the position in view.
    Hint,
    /// Asks how the position in view stands.
    Evaluate,
    /// Opens the review.
    Review,
    /// Opens the analysis board.
    Analyse,
    /// Writes a copy to this file, or else the game to its own.
    Save(Option<PathBuf>),
    /// Calls off a game on lichess that has hardly begun.
    Abort,
    /// Ends one that the opponent has left.
    Claim(Claim),
    /// Writes to the opponent.
    Say(String),
    /// Lists what the players have written.
    Chat,
    /// Holds a script's next line until it has something to do.
    Wait,
    /// Switches the bell of the user's turn off, or on.
    ToggleBell,
}

/// What a player can take from a game that the opponent has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// The whole point.
    Win,
    /// Half of it.
    Draw,
}

impl From<Move> for Command {
    fn from(chosen: Move) -> Self {
        Self::Play(chosen)
    }
}

pub(super) fn table() -> CommandTable<Command> {
    CommandTable::new([
        Entry::word("resign", Command::Resign(None))
            .or_with("SIDE", |text| Ok(Command::Resign(Some(side(text)?))))
            .help("Give up."),
        Entry::word("draw", Command::Draw(None))
            .or_with("SIDE", |text| Ok(Command::Draw(Some(side(text)?))))
            .help("Claim a draw if you can, or else offer one."),
        Entry::word("accept", Command::Accept).help("Answer the offer."),
        Entry::word("decline", Command::Decline),
        Entry::word("rematch", Command::Rematch).help("Start again with the sides swapped."),
        Entry::word("undo", Command::Undo)
            .aliases(&["takeback"])
            .help("Step back over a move or a resignation, and on again."),
        Entry::word("redo", Command::Redo),
        Entry::with("note", "TEXT", |text| Ok(Command::Note(text.to_owned())))
            .help("Add a note to the move in view, or list the notes."),
        Entry::word("notes", Command::Notes),
        Entry::word("pause", Command::TogglePause).help("Stop the clocks, or start them again."),
        Entry::word("resume", Command::Resume),
        Entry::word("clocks", Command::Clocks).aliases(&["clock"]).help("Say the time left."),
        Entry::word("hint", Command::Hint).help("Suggest a move, or judge the position."),
        Entry::word("eval", Command::Evaluate),
        Entry::word("review", Command::Review).help("Review the game, or try other moves."),
        Entry::word("analyse", Command::Analyse).aliases(&["analyze"]),
        Entry::word("save", Command::Save(None))
            .or_with("FILE", |text| Ok(Command::Save(Some(path(text)))))
            .help("Write a copy. The game itself is saved at every move."),
    ])
    .example("e4, Nf3, g1f3", "Move. A square alone, such as g1, picks up its piece.")
}
