//! What is kept on disk.

pub(crate) mod autosave;
pub(crate) mod library;
