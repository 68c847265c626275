//! Chess games on disk: archives, scanning on every core, open games, drafts and the library.

pub mod input;
pub mod storage;
