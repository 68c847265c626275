//! What can be asked of an analysis board.

use std::path::PathBuf;

use chess_core::pgn::Nag;
use chess_core::{Move, Position};
use chess_study::analysis::{NotePlace, Step};

/// Something for the session to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Go(Step),
    /// Follow or add these moves, and stop on the first.
    Play(Vec<Move>),
    Edit(Edit),
    Undo,
    Redo,
    /// Take in a FEN, a game or some moves.
    Paste(String),
    /// Put the game aside, and start another from this position.
    New(Position),
    /// Write the game back to its file, or to this new one.
    Save(Option<PathBuf>),
    /// Add the game to the end of this file.
    Append(PathBuf),
    /// Bring back the draft on offer, or the one of this number.
    Restore(Option<usize>),
    Discard(Option<usize>),
    DiscardAll,
}

/// A change to the game at the cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    AddNote(String),
    SetNote(NotePlace, String),
    RemoveNotes,
    Mark(Vec<Nag>),
    /// These marks or, if there are none, all.
    Unmark(Vec<Nag>),
    /// A blank value removes the tag.
    SetTag(String, String),
    Promote,
    MakeMainLine,
    Delete,
}
