//! A game being played.

pub(crate) mod command;
pub(crate) mod setup;
pub(crate) mod table;
