//! Pieces of screen that hold no game state.

pub(crate) mod board;
pub(crate) mod figures;
pub(crate) mod keys;
pub(crate) mod layout;
pub(crate) mod name_prompt;
mod palette;
pub(crate) mod score_columns;
pub(crate) mod theme;
