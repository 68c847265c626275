//! What a full-screen terminal game needs, with no game in it.
//!
//! A [`Session`] takes over the terminal and gives it back as it was found, however the program
//! ends. Everything that happens arrives as an [`Event`] on one channel, so the main loop sleeps
//! until there is something to do:
//!
//! ```no_run
//! use std::process::ExitCode;
//! use terminal_session::{Event, KeyCode, Options, Session};
//!
//! fn main() -> ExitCode {
//!     terminal_session::exit_code("hello", run())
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
//!     Ok(ExitCode::SUCCESS)
//! }
//! ```

mod charset;
mod color;
mod event;
mod exit;
mod files;
mod input;
mod modes;
mod progress;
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
pub use exit::exit_code;
pub use files::{AtomicFile, data_folder};
pub use input::TextInput;
pub use modes::Options;
pub use progress::Progress;
pub use session::Session;
