//! Board queries: a square and a list of pieces, answered with what stands there and whether it
//! attacks.
//!
//! This is not real chess. Pieces pass through each other, any number of each may stand anywhere,
//! and lower case is White, the opposite of FEN.
//!
//! ```
//! use chess_core::query::QueryBoard;
//!
//! let mut board = QueryBoard::new();
//! let square = board.read_line(b"8 2: r 8 2 b 8 5 R 8 8")?.expect("the line holds a board");
//! assert_eq!(board.answer(square).to_string(), "r y");
//! # Ok::<(), chess_core::query::LineError>(())
//! ```

mod answer;
mod board;
mod line;

pub use answer::{Answer, QueryLetter};
pub use board::QueryBoard;
pub use line::{LineError, LineFault, MAX_LINE_BYTES};
