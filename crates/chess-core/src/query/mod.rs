//! Board queries: a square and a list of pieces, answered with what stands there and whether it
//! attacks.
//!
//! This is not real chess. Pieces pass through each other, any number of each may stand anywhere,
//! and lower case is White, the opposite of FEN.
//!
//! ```
//! use chess_core::query::{Line, QueryBoard, QueryReader};
//!
//! let mut reader = QueryReader::new(b"8 2: r 8 2 b 8 5 R 8 8\n# Next, an empty square.\n1 1: k 2 2");
//! let mut board = QueryBoard::new();
//! let mut answers = Vec::new();
//! while let Some(line) = reader.read_line(&mut board) {
//!     if let Line::Query(square) = line {
//!         answers.push(board.answer(square).to_string());
//!     }
//! }
//! assert_eq!(answers, ["r y", "-"]);
//! ```

mod answer;
mod board;
mod error;
mod one_walk;
mod parser;
mod reader;

pub use answer::{Answer, QueryLetter};
pub use board::QueryBoard;
pub use error::{LineError, LineFault, MAX_LINE_BYTES};
pub use reader::{Line, QueryReader};
