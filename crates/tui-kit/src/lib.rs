//! What a full-screen terminal game needs, with no game in it.
//!
//! A [`Session`] takes over the terminal and gives it back as it was found, however the program
//! ends. Everything that happens arrives as an [`Event`] on one channel, so the main loop sleeps
//! until there is something to do:
//!
//! ```no_run
//! use std::process::ExitCode;
//! use tui_kit::{Event, KeyCode, Options, Session};
//!
//! fn main() -> ExitCode {
//!     cli_support::exit_code("hello", run())
//! }
//!
//! fn run() -> anyhow::Result<ExitCode> {
//!     let mut session: Session = Session::start(Options::default())?;
//!     loop {
//!         session.draw(|frame| frame.render_widget("Press q", frame.area()));
//!         match session.wait(None) {
//!             Some(Event::Key(key)) if key.code == KeyCode::Char('q') => break,
//!             Some(Event::Terminate) => break,
//!             _ => {}
//!         }
//!     }
//!     session.finish()?;
//!     Ok(ExitCode::SUCCESS)
//! }
//! ```

mod charset;
mod color;
mod event;
mod frame_bytes;
mod input;
mod modes;
mod session;
pub mod text;
#[cfg(unix)]
mod unix;
pub mod widgets;

pub use charset::Charset;
pub use color::{ColorDepth, PaletteColor};
pub use crossterm::event::{
    KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
pub use event::{Event, Poster};
pub use input::TextInput;
pub use modes::Options;
pub use session::{Session, suspend};
