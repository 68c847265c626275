//! A position of real chess, held as bitboards.

mod board;
mod castling;
mod generate;
mod legality;
mod material;
mod play;
mod setup;
mod zobrist;

pub use board::Position;
pub(crate) use castling::CastlingObstacle;
pub use setup::{Setup, SetupError};
