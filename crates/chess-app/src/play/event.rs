//! What comes of a command.

use std::path::PathBuf;

use chess_core::tree::NodeId;
use chess_core::{Color, DrawClaim, Ending, Move, Refusal};
use chess_engine::{Analysis, EngineError, Level};
use chess_files::open_game::SaveEvent;

/// Something that has happened.
#[derive(Debug)]
pub enum Event {
    /// The game has begun, or a rematch has.
    Started,
    /// Another program's engine cannot play at the game's level.
    LevelReplaced {
        /// The game's level.
        asked: Level,
        /// The one that it plays at.
        nearest: Level,
    },
    /// A move has led to this node.
    Moved(NodeId),
    /// Play went back from this node to where it stands.
    TookBack(NodeId),
    /// The game is over.
    Ended(Ending),
    /// This ending was taken back.
    Withdrew(Ending),
    /// A draw can now be claimed.
    ClaimArose(DrawClaim),
    /// This move has a new note.
    Noted(NodeId),
    /// This side offers a draw.
    DrawOffered(Color),
    /// A person has declined the offer.
    DrawDeclined,
    /// The computer has claimed a draw.
    ComputerClaimed,
    /// The computer has accepted the offer.
    ComputerAccepted,
    /// The computer has declined it.
    ComputerDeclined,
    /// Someone wants to resign, and it could be either player.
    WhoResigns,
    /// The clocks have stopped.
    Paused,
    /// They run again.
    Resumed,
    /// The notes were asked for.
    NotesAsked,
    /// The time left was asked for.
    ClocksAsked,
    /// The engine suggests this move at this node.
    Hinted(NodeId, Move),
    /// The engine has judged the position at this node.
    Evaluated(NodeId, Analysis),
    /// Another program's engine has failed.
    EngineFailed(EngineError),
    /// The game was written to this file, as a player had asked.
    Saved(PathBuf),
    /// News about the saving after every move.
    Autosave(SaveEvent),
}

/// Why a command was refused.
#[derive(Debug, thiserror::Error)]
pub(super) enum PlayError {
    #[error(transparent)]
    Rules(#[from] Refusal),
    #[error("it is the computer's turn")]
    ComputersTurn,
    #[error(
        "This is an earlier position. Esc returns to the game; Ctrl-A lets you try other moves."
    )]
    LookingBack,
    #[error("only the computer can do that for {0}")]
    ComputersSide(Color),
    #[error("there is no move to take back")]
    NothingToUndo,
    #[error("there is no move to play again")]
    NothingToRedo,
    #[error("no draw is on offer")]
    NoOffer,
    #[error("this game is not over; `resign` ends it")]
    NotOver,
}
