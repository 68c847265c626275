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

#![expect(clippy::unnecessary_box_returns, reason = "a boxed fault keeps the sound path small")]

mod build;
mod encoding;
mod event;
mod findings;
mod game_text;
mod header;
mod lexer;
mod main_line;
mod nag;
mod reader;
mod replay;
mod report;
mod result;
mod split;
mod start;
mod stray;
mod tag_syntax;
mod tags;
mod write;

pub use encoding::EncodeError;
pub use encoding_rs::Encoding;
pub use event::Event;
pub use game_text::{GameLocation, GameText};
pub use header::TagPair;
pub use main_line::{MainLine, NoMainLine};
pub use nag::{Nag, UnknownSign};
pub use reader::{ReadError, Reader};
pub use report::{Fault, Finding, Report, Warning};
pub use result::UnknownResult;
pub use tags::Tags;

/// The most text that one game may take: 16 MiB.
pub const MAX_GAME_BYTES: usize = 16 << 20;

/// How deep variations may nest.
pub const MAX_VARIATION_DEPTH: usize = 1_000;

/// How many tags a game may have.
pub const MAX_TAGS: usize = 1_000;

/// How many comments and NAGs a game may have and still be [parsed](GameText::parse) into a tree.
pub const MAX_NOTES: usize = 500_000;

/// How much text its comments and tags may hold: 4 MiB.
pub const MAX_TEXT_BYTES: usize = 4 << 20;

/// How many warnings are listed for one game, and how many faults beside its main line.
pub const MAX_WARNINGS: usize = 100;
