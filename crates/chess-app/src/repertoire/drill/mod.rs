//! The drill: the lines that hold due and new moves, one after another.

mod command;
mod event;
mod keys;
mod screen;
mod session;
mod view;
mod words;

pub use self::screen::DrillScreen;
pub use self::session::DrillSession;
