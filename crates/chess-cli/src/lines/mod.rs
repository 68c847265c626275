//! The sessions in plain text, for screen readers and scripts.

pub(crate) mod play;
pub(crate) mod replay;
