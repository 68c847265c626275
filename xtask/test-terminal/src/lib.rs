//! Runs a program in a pseudo-terminal and keeps the screen that it draws, for tests.
//!
//! Nothing here sleeps for a fixed time: a test waits until the screen shows something, and fails
//! with that screen in the message if it never does.
//!
//! ```
//! use test_terminal::{Launch, key};
//!
//! let mut terminal = Launch::new("sh").args(["-c", "read name; echo Hello $name"]).spawn();
//! terminal.send(&["Ada", key::ENTER].concat());
//! terminal.wait_for("Hello Ada");
//! assert_eq!(terminal.wait_for_exit(), 0);
//! terminal.assert_restored();
//! ```

#![cfg(unix)]
#![expect(clippy::missing_panics_doc, reason = "every failure here is meant to fail the test")]

pub mod key;
mod launch;
mod terminal;

pub use launch::Launch;
pub use nix::sys::signal::Signal;
pub use terminal::Terminal;
pub use vt100::{Cell, Color, Screen};
