//! Reading files and standard input: as text, as games, as puzzles, and on every core.
//!
//! An [`Input`] is an open file, unpacked if need be. [`games`] and [`puzzles`] read one, and
//! [`scan`] runs over the games of many, by way of a [`pipeline`].

mod archive;
pub mod encoding;
pub mod games;
pub mod pipeline;
pub mod puzzles;
pub mod scan;
mod source;

pub(crate) use archive::is_archive;
pub use archive::may_hold_games;
pub use source::{Input, Showing};
