//! State and typed events, with no drawing and no English.

pub(crate) mod engine;
pub(crate) mod play;
