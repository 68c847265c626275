//! A game that is open: its tree, its cursor, its file and its draft.
//!
//! An [`OpenGame`] is in one of two modes, and is handed from one to the other by value:
//!
//! | Mode | For | A change is on disk at once in |
//! |---|---|---|
//! | [`Playing`] | A game with clocks and take-backs | The game's own file, which stays locked |
//! | [`Editing`] | Viewing, reviewing and analysing | A [draft](crate::drafts), until it is saved |
//!
//! In both, the tree's own cursor is the position on show.
//!
//! ```
//! use std::time::Instant;
//! use chess_core::{Position, live::LiveGame, tree::GameTree};
//! use chess_files::library::Library;
//! use chess_files::open_game::{Audience, OpenGame};
//!
//! let folder = tempfile::tempdir()?;
//! let library = Library::new(Some(folder.path()));
//! let now = Instant::now();
//! let live = LiveGame::new(GameTree::new(Position::start()), None);
//!
//! let mut played = OpenGame::start(live, None, Audience::Person, &library, now)?;
//! played.live_mut().play(Position::start().read_move("e4")?, now)?;
//! played.autosave(now);
//!
//! let mut game = played.into_editing(now);
//! game.edit(|editor| editor.add_note("the centre"))?;
//! game.save()?;
//! assert!(std::fs::read_to_string(&library.paths()[0])?.contains("1. e4 { the centre }"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod drafting;
mod editing;
mod hand_over;
mod outcome;
mod outline;
mod playing;
mod saving;
mod state;
mod tags;
#[cfg(test)]
mod tests;

pub use self::outcome::{Closing, SaveError, SaveEvent, Saved};
pub use self::outline::Outline;
pub use self::state::{Audience, Editing, Location, OpenGame, Playing};
pub use crate::game_file::{EncodingError, WriteError};
pub use crate::readable::Unreadable;
