//! What a command-line program needs, apart from the screen.

mod exit;
mod files;
mod progress;
pub mod text;

pub use exit::exit_code;
pub use files::{AtomicFile, data_folder};
pub use progress::Progress;
