//! Drawing a board on the full screen, at any size.

mod arrows;
mod board;
pub(crate) mod evaluation_bar;
mod geometry;
mod painter;
#[cfg(test)]
mod tests;

pub(crate) use self::board::Board;
pub(crate) use self::geometry::{Geometry, Scale};
pub(crate) use self::painter::draw_portrait;
