//! The parts that screens are drawn from.

pub(crate) mod art;
pub(crate) mod backdrop;
pub(crate) mod board;
pub(crate) mod choice;
pub(crate) mod evaluation_bar;
pub(crate) mod event;
pub(crate) mod explorer;
pub(crate) mod form;
pub(crate) mod geometry;
pub(crate) mod glyphs;
pub(crate) mod graph;
pub(crate) mod messages;
pub(crate) mod move_input;
pub(crate) mod move_tree;
pub(crate) mod page;
pub(crate) mod panel;
pub(crate) mod players;
pub(crate) mod popup;
pub(crate) mod scoresheet;
pub(crate) mod theme;
