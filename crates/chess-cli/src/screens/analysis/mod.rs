//! Stepping through a game.

pub(crate) mod cursor;
#[cfg(test)]
mod tests;
pub(crate) mod view;
pub(crate) mod viewer;

pub(crate) use viewer::Viewer;
