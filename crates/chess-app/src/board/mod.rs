//! What every board shares.

pub mod diagram;
pub mod drawing;
pub mod move_entry;
pub mod move_list;
pub mod panel;
pub mod players;
