//! The moves beside a board: one line as a [`Scoresheet`], or all of them as a [`MoveTree`].

mod paragraph;
mod rows;
mod scoresheet;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use self::paragraph::nag_style;
pub(crate) use self::scoresheet::Scoresheet;
pub(crate) use self::tree::MoveTree;
