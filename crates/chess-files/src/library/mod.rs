//! The user's games: those that were played here, and those that were imported.
//!
//! A saved game has a file of its own. Imported games share a file a month, so that many games are
//! few files, and storing a review rewrites a small one. All are plain PGN.
//!
//! ```
//! use chess_core::{Color, pgn::Reader};
//! use chess_files::library::{Library, NewGame};
//!
//! let folder = tempfile::tempdir()?;
//! let library = Library::new(Some(folder.path()));
//! let text = Reader::new("1. f3 e5 2. g4 Qh4# 0-1".as_bytes()).next().expect("a game")?;
//! let game = NewGame::new(text.parse().0, Color::Black)?;
//!
//! let added = library.importer().add(vec![game.clone(), game])?;
//! assert_eq!((added.new, added.known), (1, 1));
//! assert_eq!(library.games().value[0].side, Some(Color::Black));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod change;
mod files;
mod game;
mod import;
mod lapses;
mod scan;
mod summary;
#[cfg(test)]
mod tests;

pub use self::files::{Library, SavedGame};
pub use self::game::{Handle, LibraryGame};
pub use self::import::{Added, Importer, NewGame};
pub use self::lapses::Lapses;
pub use self::summary::Summary;
