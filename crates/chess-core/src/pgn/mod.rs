//! Portable Game Notation: reading, checking and writing game records.
//!
//! A [`Reader`] cuts a stream into [`GameText`]s without parsing their moves, which is cheap and
//! leaves the rest free to run on any thread. [`GameText::check`] replays one and keeps only a
//! [`Report`]; [`GameText::parse`] also builds a [`GameTree`](crate::tree::GameTree), which prints in export format.
//!
//! ```
//! use chess_core::pgn::Reader;
//!
//! let file = "1.e4 e5 2.Ng1-f3!? {develops} (2.f4) 1/2-1/2";
//! let text = Reader::new(file.as_bytes()).next().expect("there is a game")?;
//! let (record, report) = text.parse();
//! assert_eq!((report.plies, report.fault), (3, None));
//! assert!(record.to_string().ends_with("1. e4 e5 2. Nf3 $5 { develops } (2. f4) 1/2-1/2\n\n"));
//! # Ok::<(), chess_core::pgn::ReadError>(())
//! ```

mod decode;
mod game_text;
mod lexer;
mod nag;
mod reader;
mod replay;
mod report;
mod split;
mod tags;
mod write;

pub use game_text::GameText;
pub use nag::Nag;
pub use reader::{ReadError, Reader};
pub use report::{Fault, Finding, Report, Warning};
pub use tags::Tags;

/// The most text that one game may take: 16 MiB.
pub const MAX_GAME_BYTES: usize = 16 << 20;

/// How deep variations may nest.
pub const MAX_VARIATION_DEPTH: usize = 1_000;

/// How many warnings are listed for one game.
pub const MAX_WARNINGS: usize = 100;
