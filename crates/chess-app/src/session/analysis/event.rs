//! What comes of a command.

use std::path::PathBuf;

use chess_core::pgn::{Fault, Finding};
use chess_core::tree::NodeId;
use chess_study::analysis::{Arrival, EditError, EditKind, PasteError, StepError};

use chess_files::drafts::DraftError;
use chess_files::open_game::SaveError;

/// What a command has done.
#[derive(Debug, PartialEq, Eq)]
pub enum Event {
    /// The cursor is on another move, which came to be there in this way.
    Moved(Arrival),
    /// Pasted moves were taken as far as this fault.
    MergedInPart(Box<Finding<Fault>>),
    /// The move at the cursor has other notes or marks, or its line was promoted.
    Edited(EditKind),
    /// This tag was set or removed.
    Tagged(String),
    /// This many moves are gone, from the one that led to `first` on.
    Deleted {
        first: NodeId,
        count: usize,
    },
    Undone(EditKind),
    Redone(EditKind),
    /// A game with no moves is on the board.
    Started,
    /// Another game is on the board, as far as its fault if it has one.
    Loaded {
        fault: Option<Box<Finding<Fault>>>,
    },
    /// The game that was put aside for another is back.
    WentBack,
    /// The game is the one of this number in this file.
    Saved {
        path: PathBuf,
        number: u64,
    },
    /// The game's file has it as it is.
    Unchanged(PathBuf),
    /// A draft is on the board, and may or may not be saved to the file that it came from.
    Restored {
        has_file: bool,
    },
    /// So many drafts are gone.
    Discarded(usize),
    /// The edits so far will not be kept.
    Abandoned,
}

impl Event {
    /// Whether the cursor may be on another move now.
    pub fn moves_cursor(&self) -> bool {
        !matches!(
            self,
            Self::Edited(_)
                | Self::Tagged(_)
                | Self::Saved { .. }
                | Self::Unchanged(_)
                | Self::Discarded(_)
                | Self::Abandoned
        )
    }
}

/// Why a command has done nothing.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Step(#[from] StepError),
    #[error(transparent)]
    Edit(#[from] EditError),
    #[error(transparent)]
    Paste(#[from] PasteError),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error("no draft is on offer; `drafts` lists those of other games")]
    NoDraftOnOffer,
    #[error("there is no draft {0}; `drafts` lists them")]
    NoSuchDraft(usize),
    #[error(transparent)]
    Draft(#[from] DraftError),
}
