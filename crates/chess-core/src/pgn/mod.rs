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
mod event;
mod findings;
mod game_lines;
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
mod words;
mod write;

pub use crate::limits::{
    MAX_GAME_BYTES, MAX_NOTES, MAX_TAGS, MAX_TEXT_BYTES, MAX_VARIATION_DEPTH, MAX_WARNINGS,
};
pub use event::Event;
pub use game_lines::{GameLines, is_tag_line};
pub use game_text::{GameLocation, GameText};
pub use header::TagPair;
pub use main_line::{MainLine, NoMainLine};
pub use nag::{Nag, UnknownSign};
pub use reader::{ReadError, Reader};
pub use report::{Fault, Finding, Report, Warning};
pub use result::UnknownResult;
pub use split::ends_with_result;
pub use tags::Tags;
