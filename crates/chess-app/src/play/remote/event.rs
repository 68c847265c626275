//! What happens in a game on lichess.

use std::path::PathBuf;
use std::time::Duration;

use chess_core::Color;
use chess_core::tree::NodeId;
use chess_files::library::Lapses;
use chess_online::Error;
use chess_online::board::ChatLine;

use crate::preferences::Bell;

/// Something that has happened. A node stays readable after its move has been taken back.
#[derive(Debug)]
pub enum Event {
    /// The server has said who plays, and where the game stands.
    Joined,
    /// A move has led to this node.
    Moved(NodeId),
    /// The server does not have the user's move to this node.
    Retracted(NodeId, Retraction),
    /// The players have agreed to take moves back.
    TookBack {
        /// Where play stood.
        from: NodeId,
        /// Where it went back to.
        to: NodeId,
    },
    /// This side has made an offer.
    Offered(Offer, Color),
    /// This side's offer has been declined.
    Declined(Offer, Color),
    /// The opponent has left, and the game can be claimed after this long.
    OpponentLeft(Option<Duration>),
    /// That time has passed.
    ClaimArose,
    /// The opponent has returned.
    OpponentReturned,
    /// A line of the chat has come.
    Said(ChatLine),
    /// The game is over.
    Ended,
    /// The stream has failed, and is being opened again.
    Disconnected(Error),
    /// It is open again.
    Reconnected,
    /// A request other than a move has failed.
    Failed(Error),
    /// The user wants to resign, and must say so again.
    ResignationAsked,
    /// They have thought better of it.
    ResignationDropped,
    /// The time left was asked for.
    ClocksAsked,
    /// The chat was asked for.
    ChatAsked,
    /// The bell is now on, or off.
    BellSwitched(Bell),
    /// The game is in the library, with these lapses from the repertoire.
    Kept(Lapses),
    /// It could not be put there.
    NotKept(anyhow::Error),
    /// A copy was written to this file.
    Saved(PathBuf),
}

/// What a player can offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    /// To draw.
    Draw,
    /// To take back their last move.
    Takeback,
}

impl Offer {
    pub(super) const ALL: [Self; 2] = [Self::Draw, Self::Takeback];
}

/// Why a move that was shown does not count.
#[derive(Debug)]
pub enum Retraction {
    /// Its request failed.
    Failed(Error),
    /// The game had ended, or gone another way.
    Overtaken,
}
