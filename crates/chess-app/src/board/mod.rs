//! What every board shares.
//!
//! A feature is a [`Session`](session::Session). The `BoardPane` runs it on the
//! full screen, and [`line_mode`] in plain text. In both an input goes one way:
//!
//! ```text
//! key or line → command → session → events → replies
//! ```
//!
//! A command for every board is an entry in `commands.rs` or `keys.rs`, and an arm in `controller.rs`.

mod answers;
pub mod command_table;
pub(crate) mod commands;
mod controller;
pub(crate) mod cursor;
pub mod diagram;
pub(crate) mod drawing;
pub(crate) mod keys;
pub mod line_mode;
pub(crate) mod messages;
pub(crate) mod move_entry;
mod move_input;
pub(crate) mod move_list;
pub(crate) mod page;
pub(crate) mod pane;
pub(crate) mod panel;
pub(crate) mod players;
mod pointer;
mod premove;
pub mod reply;
pub mod session;
#[cfg(test)]
mod tests;
