//! What comes of a command.

use std::path::PathBuf;

use chess_core::Color;
use chess_core::pgn::{Fault, Finding};
use chess_core::tree::NodeId;
use chess_files::open_game::Saved;
use chess_study::analysis::{Arrival, EditKind, Shape};
use chess_study::openings::Opening;

use super::command::List;
use super::engine::EngineLine;
use super::setup::SetupEvent;

/// Something that has happened on the analysis board.
#[derive(Debug)]
pub enum Event {
    /// A game has been opened.
    Opened,
    /// Line mode is due to say what is at the cursor, with the opening if that is another by now.
    Arrived(Option<Opening>),
    /// The cursor is on another move, which came to be there in this way.
    Moved(Arrival),
    /// Pasted moves were taken as far as this fault.
    MergedInPart(Box<Finding<Fault>>),
    /// A game that came over several lines could not be loaded.
    PasteRefused(anyhow::Error),
    /// The move at the cursor has other notes or marks, or its line was promoted.
    Edited(EditKind),
    /// Each of these was drawn or, if it was there, erased.
    Drawn(Vec<Shape>),
    /// This tag was set or removed.
    Tagged(String),
    /// Some moves are gone.
    Deleted {
        /// Where the first of them led.
        first: NodeId,
        /// How many they were.
        count: usize,
    },
    /// An edit was reversed.
    Undone(EditKind),
    /// It was made again.
    Redone(EditKind),
    /// A game with no moves is on the board.
    Started,
    /// Another game is on the board, as far as its fault if it has one.
    Loaded(Option<Box<Finding<Fault>>>),
    /// The game that was put aside for another is back.
    WentBack,
    /// The game is in its file.
    Saved(Saved),
    /// The game cannot be saved until the user names a file.
    NeedsFileName,
    /// The line in view is in the repertoire.
    AddedToRepertoire {
        /// The user's colour in it.
        side: Color,
        /// Where it was written.
        file: PathBuf,
        /// The moves that were new, in order.
        nodes: Vec<NodeId>,
    },
    /// A draft is on the board.
    Restored,
    /// So many drafts are gone.
    Discarded(usize),
    /// The edits so far will not be kept.
    Abandoned,
    /// No draft can be written any longer.
    DraftFailed,
    /// The game that was left for another has its edits in a draft.
    LeftDraft,
    /// So many games of the list cannot be shown.
    PassedOver(usize),
    /// This was asked for.
    Listed(List),
    /// Line mode asked for the comment.
    NoteAsked,
    /// Line mode asked for the usual marks.
    MarksAsked,
    /// Line mode asked for these lines of the engine.
    Analysed(Vec<EngineLine>),
    /// Something has happened in the set-up.
    Setup(SetupEvent),
}

impl Event {
    /// Whether the board may show another position now.
    pub(super) fn moves_cursor(&self) -> bool {
        matches!(
            self,
            Self::Opened
                | Self::Moved(_)
                | Self::MergedInPart(_)
                | Self::Deleted { .. }
                | Self::Undone(_)
                | Self::Redone(_)
                | Self::Started
                | Self::Loaded(_)
                | Self::WentBack
                | Self::Restored
        )
    }
}
