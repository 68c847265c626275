//! What can be done in a game, and what comes of it.

use chess_core::tree::NodeId;
use chess_core::{Color, DrawClaim, Ending, Move, Refusal};
use chess_engine::{Analysis, EngineError};

/// Something that a player does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Play(Move),
    Undo,
    Redo,
    /// On the move in view.
    Note(String),
    /// Claims a draw if there is one to claim, or else offers one for this side.
    Draw(Option<Color>),
    Accept,
    Decline,
    /// Without a side: the computer's opponent, or else the side to move.
    Resign(Option<Color>),
    Rematch,
    TogglePause,
    Resume,
    /// Asks for a move in the position in view.
    Hint,
    /// Asks how the position in view stands.
    Evaluate,
}

/// Something that has happened.
#[derive(Debug)]
pub enum Event {
    /// The session has begun, or a rematch has.
    Started,
    Moved(NodeId),
    /// Play went back from this node to where it stands.
    TookBack(NodeId),
    Ended(Ending),
    Withdrew(Ending),
    ClaimArose(DrawClaim),
    Noted(NodeId),
    DrawOffered(Color),
    DrawDeclined,
    ComputerClaimed,
    ComputerAccepted,
    ComputerDeclined,
    Paused,
    Resumed,
    Hinted(NodeId, Move),
    Evaluated(NodeId, Analysis),
    EngineFailed(EngineError),
}

/// Why an [`Action`] was not taken.
#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Rules(#[from] Refusal),
    #[error("it is the computer's turn")]
    ComputersTurn,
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
