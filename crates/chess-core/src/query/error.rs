//! The ways that a line of a query file can be malformed, and what the user is told about each.

/// The longest line that a query file may have: 1 MiB. One byte more is enough to have a line
/// refused, so whoever reads a file need not hold the rest of it in memory.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// A malformed line: where it goes wrong, and how.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault}")]
pub struct LineError {
    /// The column of the offending text, in characters from 1.
    pub column: u64,
    /// What is wrong there.
    pub fault: LineFault,
}

/// The ways a line can be malformed, each with the offending text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LineFault {
    /// The line does not start with a number: a title, say.
    #[error("`{0}` is not a board such as `8 2: r 8 2 K 4 8`; start a title or comment with `#`")]
    NotABoard(String),
    /// The line is a PGN tag.
    #[error("`{0}` looks like PGN, which the `check` and `replay` commands read")]
    Pgn(String),
    /// A `#` follows the pieces.
    #[error("`{0}`: a comment needs a line of its own")]
    TrailingComment(String),
    /// The line has NUL bytes, so it is binary, or UTF-16 that does not say so.
    #[error("this is not plain text; save the file as UTF-8")]
    NotText,
    /// The line is longer than [`MAX_LINE_BYTES`].
    #[error("the line is longer than {} MiB, the limit", MAX_LINE_BYTES >> 20)]
    TooLong,
    /// Two numbers and nothing else, as an older format had.
    #[error("the square `{0}` is alone on its line; put it before its board, with a colon")]
    LoneSquare(String),
    /// Fewer than two numbers come before the colon.
    #[error("the queried square needs a column and a row before the colon, in `{0}`")]
    IncompleteSquare(String),
    /// Something else follows the queried square.
    #[error("missing colon after the queried square, before `{0}`")]
    MissingColon(String),
    /// A word stands where a piece letter should.
    #[error("unknown piece `{0}`; use k q r b n p for White and capitals for Black")]
    UnknownPiece(String),
    /// A piece lacks its column or row.
    #[error("incomplete piece `{0}`: it needs a column and a row")]
    IncompletePiece(String),
    /// A number outside the board.
    #[error("coordinate `{text}` is off the board, which runs from 1 to {size}")]
    OffBoard {
        /// The number as written.
        text: String,
        /// The number of columns and rows.
        size: u8,
    },
    /// A word stands where a coordinate should.
    #[error("`{0}` is not a coordinate; write a column and a row as numbers, with a space between")]
    NotACoordinate(String),
}
