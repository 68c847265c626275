//! What was played from a position, over many games.
//!
//! For one question, [`Visit::of`] reads each game only as far as it must. For many, an [`Index`]
//! reads them all once.
//!
//! ```
//! use chess_core::Position;
//! use chess_core::pgn::Reader;
//! use chess_study::explorer::{Index, Statistics};
//!
//! let mut index = Index::default();
//! for game in Reader::new("1. e4 e5 1-0  1. d4 0-1  1. e4 c5 1/2-1/2".as_bytes()) {
//!     index.push(&game?);
//! }
//! let mut statistics = Statistics::new(Position::start());
//! index.visits(&Position::start()).for_each(|(_, visit)| statistics.add(visit));
//! let commonest = &statistics.continuations()[0];
//! assert_eq!((commonest.san.as_str(), commonest.tally.games), ("e4", 2));
//! # Ok::<(), chess_core::pgn::ReadError>(())
//! ```

mod index;
mod statistics;

pub use self::index::Index;
pub use self::statistics::{Continuation, Statistics, Tally, Visit};
