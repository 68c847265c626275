//! What the drill reports. An event holds all that is said of it, since the line may have gone on.

use chess_core::{Color, Move, Position};
use chess_study::repertoire::drill::Task;
use chess_study::review::Fault;

/// Something that has happened.
#[derive(Debug)]
pub enum Event {
    /// A line has begun, in which the player has this colour.
    Began(Color),
    /// These moves from this position have been played for the player.
    Passed(Box<Position>, Vec<Move>),
    /// The player is asked for their move in this position.
    Asked(Box<Position>, Task),
    /// The player's move has been played, by them or for them.
    Told(Box<Turn>),
    /// The player asked for these comments, each with its move.
    Comments(Vec<(String, String)>),
    /// The sitting is over, or the player is leaving it.
    Ended,
    /// Something else for the player to know, as that progress could not be saved.
    Warning(String),
}

/// One of the player's moves, and how it came to be played.
#[derive(Clone, Debug)]
pub struct Turn {
    /// The position before it.
    pub(super) position: Position,
    /// The move, which is always a right one.
    pub(super) played: Move,
    pub(super) outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    /// It is new, and was not asked.
    Shown,
    Right,
    GaveUp,
    /// The player tried this move.
    Wrong(Move, Verdict),
}

/// What a move is that is not the player's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// The repertoire warns of it.
    Warned,
    /// The engine has not said, or not yet.
    Unknown,
    Sound,
    Faulty(Fault),
}

/// How a sitting has gone. A move that comes back after a miss is not counted again.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub(super) asked: usize,
    pub(super) right: usize,
    /// How many moves were shown as new.
    pub(super) new: usize,
}
