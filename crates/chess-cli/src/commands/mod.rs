//! One module a command, with its `Arguments` and its `run`.

pub(crate) mod analyse;
pub(crate) mod check;
mod colour_option;
pub(crate) mod engine_option;
pub(crate) mod explore;
mod fen_option;
pub(crate) mod filter;
pub(crate) mod games;
pub(crate) mod import;
mod launch_options;
pub(crate) mod lichess;
mod page;
pub(crate) mod perft;
pub(crate) mod play;
mod player;
pub(crate) mod puzzles;
pub(crate) mod queries;
pub(crate) mod repertoire;
pub(crate) mod replay;
pub(crate) mod review;
mod selection;
pub(crate) mod show;
pub(crate) mod stats;
mod svg;
pub(crate) mod uci;
