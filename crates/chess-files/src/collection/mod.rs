//! The games of the open files, which the list, the analysis board and the explorer share.
//!
//! A [`Collection`] keeps a [`Row`] and an offset for each game, and reads the game itself when it
//! is wanted. A file that has changed, as when a game is written back, is listed again.
//!
//! A list need not wait for a large file: a collection may start with its first games, the *head*,
//! while another thread lists the rest.

mod background;
mod derived;
mod entry;
mod explorer;
mod files;
mod listed_file;
mod listed_game;
mod lister;
mod listing;
mod query;
mod row;
mod usage;

pub use self::derived::{Outline, Waker};
pub use self::entry::{Entry, Sort, SortKey};
pub use self::explorer::{Explorer, Findings};
pub use self::files::{Collection, GameId, Selection};
pub use self::listed_game::ListedGame;
pub use self::listing::Listing;
pub use self::row::{OwnSide, Row, TagValue};
