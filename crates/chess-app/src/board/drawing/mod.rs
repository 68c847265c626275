//! Drawing a board on the full screen, at any size.

mod arrows;
mod board;
pub mod evaluation_bar;
mod geometry;
mod painter;
#[cfg(test)]
mod tests;

pub use self::board::Board;
pub use self::geometry::{Geometry, Scale};
pub use self::painter::draw_portrait;
