//! Opening repertoires: a player's own PGN, merged by position.
//!
//! ```
//! use chess_core::Color;
//! use chess_study::repertoire::Repertoire;
//!
//! let book = Repertoire::from_pgn(Color::White, "1. d4 d5 (1... f5 2. g4? fxg4 3. h3) 2. c4 *");
//! assert_eq!(book.questions().count(), 2);
//! ```

mod book;
pub mod build;
mod chapter;
mod departure;
pub mod drill;
mod merge;
mod new_line;
mod progress;
mod reached;

pub use self::book::{Entry, Repertoire};
pub use self::chapter::{Chapter, Contents};
pub use self::departure::{Departure, LeftBy};
pub use self::merge::{BookMove, is_marked_as_error};
pub use self::new_line::{LineError, NewLine};
pub use self::progress::{Progress, ProgressKey, Stage, StageCounts};
pub use self::reached::{EarlyPositions, Reached};
