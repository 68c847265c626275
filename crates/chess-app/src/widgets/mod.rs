//! The parts that screens are drawn from.

pub mod backdrop;
pub mod choice;
pub mod event;
pub mod explorer;
pub mod form;
pub mod graph;
pub mod messages;
pub mod move_input;
pub mod page;
pub mod popup;
