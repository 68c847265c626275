//! What a command-line program needs, apart from the screen.
//!
//! There are three ways to write a file, and none ever leaves half of one:
//!
//! | To write | Use |
//! |---|---|
//! | A command's output | [`AtomicFile`] |
//! | A user's file that other programs may edit too | [`GuardedFile`] |
//! | Scores, settings or progress that several running programs share | [`DataFile`] |

mod atomic_file;
mod data_file;
mod document;
mod exit;
mod fingerprint;
mod folders;
mod guarded_file;
pub mod json;
mod lock;
pub mod manuals;
mod progress;
mod stream;
mod temporary;
pub mod text;

pub use atomic_file::AtomicFile;
pub use data_file::DataFile;
pub use document::{Document, FormatError};
pub use exit::exit_code;
pub use fingerprint::Fingerprint;
pub use folders::{create_private_folder, data_folder};
pub use guarded_file::{GuardError, GuardedFile};
pub use progress::Progress;
