//! The parts that screens are drawn from.

pub mod art;
pub mod backdrop;
pub mod board;
pub mod choice;
pub mod evaluation_bar;
pub mod event;
pub mod explorer;
pub mod form;
pub mod geometry;
pub mod glyphs;
pub mod graph;
pub mod messages;
pub mod move_input;
pub mod move_tree;
pub mod page;
pub mod panel;
pub mod players;
pub mod popup;
pub mod scoresheet;
pub mod theme;
