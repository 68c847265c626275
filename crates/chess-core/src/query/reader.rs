//! Reading the lines of a query file into a board: `COLUMN ROW: PIECE COLUMN ROW ...`.
//!
//! Nearly every line has single spaces and no mistakes, and a *fast path* here reads just those.
//! Any other line goes to the [`parser`], which takes every kind of spacing and explains mistakes.

use std::borrow::Cow;

use super::answer::QueryLetter;
use super::board::QueryBoard;
use super::error::{LineError, LineFault, MAX_LINE_BYTES};
use super::parser;
use crate::{PlacedPiece, Square, text};

/// The number of columns and rows of a whole chessboard.
const FULL_SIZE: u8 = 8;
/// The length of a square and its colon with single spaces, as in `8 2:`.
const QUERY_BYTES: usize = 4;
/// The length of a piece with single spaces, counting the one before it, as in ` q 4 3`.
const PIECE_BYTES: usize = 6;

/// Turns the bytes of a line into text.
type Decode = fn(&[u8]) -> Cow<'_, str>;

/// What a line of a query file turned out to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// A query about this square. Its pieces are on the board.
    Query(Square),
    /// A blank line or a `#` comment, which gets no answer.
    Blank,
    /// Anything else.
    Malformed(LineError),
}

/// Reads some text line by line. A line ends with LF, CRLF, CR or the end of the text.
#[derive(Clone, Debug)]
pub struct QueryReader<'a> {
    /// The lines that are still to be read.
    rest: &'a [u8],
    /// The number of columns and rows.
    size: u8,
    /// For the lines that the fast path does not take. Those that it takes are ASCII.
    decode: Decode,
}

impl<'a> QueryReader<'a> {
    /// A reader of UTF-8 text, for boards with 8 columns and rows.
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text, size: FULL_SIZE, decode: String::from_utf8_lossy }
    }

    /// The same for `size` columns and rows, at most 8. A square outside them is an error.
    pub fn with_size(self, size: u8) -> Self {
        Self { size: size.min(FULL_SIZE), ..self }
    }

    /// The same for text that may not be UTF-8. `decode` is given one line at a time.
    pub fn with_decoder(self, decode: Decode) -> Self {
        Self { decode, ..self }
    }

    /// Reads the next line, if there is one, and replaces the pieces of `board` with its own. One
    /// board can serve for a whole file, so that no line allocates memory.
    pub fn read_line(&mut self, board: &mut QueryBoard) -> Option<Line> {
        if self.rest.is_empty() {
            return None;
        }
        if let Some(square) = self.read_fast_path(board) {
            return Some(Line::Query(square));
        }

        let (line, line_end) = self.rest.split_at(text::line_len(self.rest));
        self.rest = skip_line_end(line_end)?;
        if line.len() > MAX_LINE_BYTES {
            return Some(Line::Malformed(LineError { column: 1, fault: LineFault::TooLong }));
        }
        let decoded = (self.decode)(line);
        Some(match parser::parse_line(decoded.as_bytes(), self.size, board) {
            Ok(Some(square)) => Line::Query(square),
            Ok(None) => Line::Blank,
            Err(error) => Line::Malformed(error),
        })
    }

    /// Reads the next line if it is a query with single spaces, and otherwise stays where it is.
    ///
    /// In such a line every piece takes six bytes, so nothing has to be searched for: not the
    /// words, and not the end of the line, which is wherever the pieces stop.
    #[inline]
    fn read_fast_path(&mut self, board: &mut QueryBoard) -> Option<Square> {
        let [column, b' ', row, b':', after_colon @ ..] = self.rest else { return None };
        let queried = square_from_digits(*column, *row)?;

        let (chunks, _) = after_colon.as_chunks::<PIECE_BYTES>();
        board.clear();
        board.place(chunks.iter().map_while(|&bytes| piece_from_bytes(bytes)));

        let line_len = QUERY_BYTES + PIECE_BYTES * board.pieces().len();
        if line_len >= MAX_LINE_BYTES || self.size != FULL_SIZE {
            return None;
        }
        let after_pieces = &self.rest[line_len..];
        let line_end = after_pieces.strip_prefix(b" ").unwrap_or(after_pieces);
        self.rest = skip_line_end(line_end)?;
        Some(queried)
    }
}

/// The piece that six bytes such as ` q 4 3` spell, if they spell one.
#[inline]
fn piece_from_bytes(bytes: [u8; PIECE_BYTES]) -> Option<PlacedPiece> {
    let [b' ', letter, b' ', column, b' ', row] = bytes else { return None };
    let QueryLetter(piece) = QueryLetter::from_byte(letter)?;
    let square = square_from_digits(column, row)?;
    Some(PlacedPiece { piece, square })
}

/// The square that two digits from `1` to `8` name. Any other byte comes out as 8 or more after the
/// subtraction, which wraps round, and so is off the board.
#[inline]
fn square_from_digits(column: u8, row: u8) -> Option<Square> {
    Square::new(column.wrapping_sub(b'1'), row.wrapping_sub(b'1'))
}

/// What follows the line end that `text` starts with, or `None` if it starts with something else.
#[inline]
fn skip_line_end(text: &[u8]) -> Option<&[u8]> {
    match text {
        [b'\r', b'\n', rest @ ..] | [b'\n' | b'\r', rest @ ..] => Some(rest),
        [] => Some(text),
        _ => None,
    }
}
