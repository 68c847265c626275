//! Pieces of screen that hold no game state.

pub(crate) mod board;
pub(crate) mod figures;
pub(crate) mod layout;
mod palette;
pub(crate) mod score_table;
pub(crate) mod theme;
pub(crate) mod wall;
