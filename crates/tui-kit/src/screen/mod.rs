//! Screens, the stack that holds them, and the event loop.

mod context;
mod hotspots;
mod input;
mod interface;
mod stack;

pub use context::{App, Context};
pub use hotspots::Hotspots;
pub use input::{Hidden, Input};
pub use interface::{Route, Screen};
pub use stack::{Router, Stack};
