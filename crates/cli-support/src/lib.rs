//! What a command-line program needs, apart from the screen.
//!
//! There are three ways to write a file, and each is built on [`AtomicFile`], which never leaves half
//! of one:
//!
//! | To write | Use |
//! |---|---|
//! | A command's output | [`OutputFile`] |
//! | A user's file that other programs may edit too | [`GuardedFile`] |
//! | Scores, settings or progress that several running programs share | [`Store`] |

mod access;
mod atomic_file;
pub mod decode;
mod exit;
mod fingerprint;
mod folders;
mod guarded_file;
pub mod json;
mod lock;
pub mod manuals;
mod names;
mod output_file;
mod progress;
mod store;
mod temporary;
pub mod text;

pub use atomic_file::AtomicFile;
pub use exit::exit_code;
pub use fingerprint::Fingerprint;
pub use folders::{create_private_folder, data_folder};
pub use guarded_file::{GuardError, GuardedFile};
pub use lock::FileLock;
pub use names::{ensure_plain_name, is_standard_stream};
pub use output_file::{OutputFile, Overwrite};
pub use progress::Progress;
pub use store::{Document, FormatError, Store};
pub use temporary::clean_up_on_interrupt;
