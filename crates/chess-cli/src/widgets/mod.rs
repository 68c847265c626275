//! The parts that screens are drawn from.

pub(crate) mod art;
pub(crate) mod board;
pub(crate) mod geometry;
pub(crate) mod glyphs;
pub(crate) mod move_tree;
pub(crate) mod panel;
pub(crate) mod popup;
pub(crate) mod scene;
pub(crate) mod theme;
