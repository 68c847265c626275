//! The screens. Each is a [`page::Page`]: state, a table of keys, and a view. One leaves by
//! returning a route to a [`Destination`], and never imports another.

pub(crate) mod calendar;
mod destination;
pub(crate) mod finale;
mod keys;
pub(crate) mod levels;
pub(crate) mod menu;
pub(crate) mod page;
pub(crate) mod play;
mod renaming;
pub(crate) mod scores;
pub(crate) mod settings;
mod shared;
pub(crate) mod watch;

pub(crate) use destination::Destination;
pub(crate) use shared::{Context, Shared};
