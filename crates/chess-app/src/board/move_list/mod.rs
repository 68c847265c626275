//! The moves beside a board: one line as a [`Scoresheet`], or all of them as a [`MoveTree`].

mod paragraph;
mod rows;
mod scoresheet;
#[cfg(test)]
mod tests;
mod tree;

pub use self::paragraph::nag_style;
pub use self::scoresheet::Scoresheet;
pub use self::tree::MoveTree;
