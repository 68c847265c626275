//! Chess without input or output: it opens no file, prints nothing and reads no clock.
//!
//! There are two boards here, with two meanings of "attack":
//!
//! - [`query::QueryBoard`] is a linked list of pieces that see *through* each other.
//! - [`Position`] is real chess, where pieces block. [`Game`] plays it, and [`pgn`] records it.
//!   [`live::LiveGame`] joins the two, with clocks, for a game that is being played.
//!
//! ```
//! use chess_core::{Color, Ending, Game, Position};
//!
//! let mut game = Game::new(Position::start());
//! for text in ["f3", "e5", "g4", "Qh4#"] {
//!     game.play(game.position().read_move(text)?)?;
//! }
//! assert_eq!(game.ending(), Some(Ending::Checkmate { winner: Color::Black }));
//! # Ok::<(), chess_core::Refusal>(())
//! ```

#![expect(clippy::inline_always, reason = "only on the paths that `cargo xtask bench` measures")]

pub mod attacks;
pub mod live;
pub mod pgn;
pub mod query;
pub mod tree;

mod attack_rules;
mod bitboard;
mod decoder;
mod ending;
mod game;
mod limits;
mod line_reader;
mod move_number;
mod moves;
mod notation;
mod perft;
mod piece;
mod position;
mod score;
mod square;
mod text;

pub use bitboard::{Bitboard, Squares};
pub use decoder::Decoder;
pub use ending::{DrawClaim, Ending, GameResult};
pub use game::Game;
pub use line_reader::{Line, LineReader};
pub use move_number::MoveNumber;
pub use moves::{CastlingSide, Move, MoveKind};
pub use notation::{CastlingNotation, Fen, FenError, Refusal, StaleCastling};
pub use perft::perft;
pub use piece::{Color, Piece, PlacedPiece, Role};
pub use position::{Position, Setup, SetupError};
pub use score::Score;
pub use square::{InvalidSquare, Square};
pub use text::{Place, excerpt};
