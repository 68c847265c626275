//! A screen's keys, in one table.

mod binding;
mod footer;
mod key;
mod table;

pub use binding::Binding;
pub use footer::Footer;
pub(crate) use key::Key;
pub use table::Keymap;
