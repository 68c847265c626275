//! Reading one line of a query file: `COLUMN ROW: PIECE COLUMN ROW ...`.

use super::{QueryBoard, QueryLetter};
use crate::text::{excerpt, skip_blanks, word_len};
use crate::{Place, PlacedPiece, Square};

/// The longest line that a query file may have: 1 MiB. Whoever cuts the file into lines enforces
/// it, so that a longer one is never held in memory.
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

impl QueryBoard {
    /// Replaces the pieces with those of `line`, which has no line end, and returns the queried
    /// square. A blank line or a `#` comment gives `None`.
    ///
    /// # Errors
    ///
    /// If the line is malformed. The board then holds the pieces before the fault.
    #[inline]
    pub fn read_line(&mut self, line: &[u8]) -> Result<Option<Square>, LineError> {
        match self.read_tidy_line(line) {
            Some((square, [])) => Ok(Some(square)),
            _ => self.read_line_within(line, 8),
        }
    }

    /// As [`read_line`](Self::read_line), for a board of `size` columns and rows, at most 8.
    ///
    /// # Errors
    ///
    /// If the line is malformed, or names a square outside that board.
    pub fn read_line_within(&mut self, line: &[u8], size: u8) -> Result<Option<Square>, LineError> {
        self.pieces.clear();
        let mut words = Words { line, rest: line, size: size.min(8) };
        let Some(first) = words.next().filter(|word| !word.text.starts_with(b"#")) else {
            return Ok(None);
        };
        let queried = words.queried_square(first)?;
        while let Some(letter) = words.next() {
            let Some(QueryLetter(piece)) = letter.piece() else {
                let fault = match letter.text {
                    [b'#', ..] => LineFault::TrailingComment(excerpt(&line[letter.start..])),
                    other => LineFault::UnknownPiece(excerpt(other)),
                };
                return Err(words.error(letter, fault));
            };
            self.pieces.push_back(PlacedPiece { piece, square: words.square_of_piece(letter)? });
        }
        Ok(Some(queried))
    }

    /// The quick way through the first line of `text`, if it has single spaces, so that every piece
    /// takes six bytes. It returns the queried square and the text from the line's end on, which
    /// saves a search for that. Anything else gives `None`, and is for [`read_line`](Self::read_line).
    #[inline]
    pub fn read_tidy_line<'a>(&mut self, text: &'a [u8]) -> Option<(Square, &'a [u8])> {
        let [column, b' ', row, b':', rest @ ..] = text else { return None };
        self.pieces.clear();
        self.pieces.extend(rest.as_chunks::<6>().0.iter().map_while(|text| tidy_piece(text)));
        let rest = &rest[6 * self.pieces.len()..];
        let end = rest.strip_prefix(b" ").unwrap_or(rest);
        matches!(end, [] | [b'\n' | b'\r', ..]).then_some((tidy_square(*column, *row)?, end))
    }
}

#[inline]
fn tidy_piece(text: &[u8]) -> Option<PlacedPiece> {
    let [b' ', letter, b' ', column, b' ', row] = *text else { return None };
    Some(PlacedPiece {
        piece: QueryLetter::from_byte(letter)?.0,
        square: tidy_square(column, row)?,
    })
}

#[inline]
fn tidy_square(column: u8, row: u8) -> Option<Square> {
    Square::new(column.wrapping_sub(b'1'), row.wrapping_sub(b'1'))
}

/// A colon, or a run of anything else between blanks.
#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a [u8],
    start: usize,
}

impl Word<'_> {
    fn piece(self) -> Option<QueryLetter> {
        if let [letter] = self.text { QueryLetter::from_byte(*letter) } else { None }
    }

    fn is_number(self) -> bool {
        let digits = self.text.strip_prefix(b"-").unwrap_or(self.text);
        !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
    }
}

struct Words<'a> {
    line: &'a [u8],
    rest: &'a [u8],
    size: u8,
}

impl<'a> Words<'a> {
    #[inline]
    fn next(&mut self) -> Option<Word<'a>> {
        let rest = skip_blanks(self.rest);
        let len = word_len(rest, |byte| byte == b':').max(1);
        let (text, after) = rest.split_at_checked(len)?;
        self.rest = after;
        Some(Word { text, start: self.line.len() - rest.len() })
    }

    /// Reads `COLUMN ROW :`.
    fn queried_square(&mut self, column: Word<'a>) -> Result<Square, LineError> {
        let whole = self.line[column.start..].trim_ascii_end();
        if column.text == b":" {
            return Err(self.error(column, LineFault::IncompleteSquare(excerpt(whole))));
        }
        if whole.starts_with(b"[") && whole.ends_with(b"\"]") {
            return Err(self.error(column, LineFault::Pgn(excerpt(whole))));
        }
        // A title may start with a number, but has whole words where a board has single letters.
        let is_word = |run: &[u8]| run.iter().all(u8::is_ascii_alphabetic);
        let mut before_colon = whole.windows(3).take_while(|run| run[0] != b':');
        if !(column.is_number() || column.text[0].is_ascii_digit()) || before_colon.any(is_word) {
            return Err(self.error(column, LineFault::NotABoard(excerpt(whole))));
        }
        let file = self.coordinate(column)?;
        let Some(row) = self.next().filter(|row| row.text != b":") else {
            return Err(self.error(column, LineFault::IncompleteSquare(excerpt(whole))));
        };
        let square = Square::at(file, self.coordinate(row)?);
        match self.next() {
            Some(Word { text: b":", .. }) => Ok(square),
            Some(other) => Err(self.error(other, LineFault::MissingColon(excerpt(other.text)))),
            None => Err(self.error(column, LineFault::LoneSquare(excerpt(whole)))),
        }
    }

    /// Reads the `COLUMN ROW` after a piece's letter.
    fn square_of_piece(&mut self, letter: Word<'a>) -> Result<Square, LineError> {
        let mut coordinate = || {
            let so_far = &self.line[letter.start..self.line.len() - self.rest.len()];
            match self.next() {
                Some(word) if word.piece().is_none() => self.coordinate(word),
                _ => Err(self.error(letter, LineFault::IncompletePiece(excerpt(so_far)))),
            }
        };
        Ok(Square::at(coordinate()?, coordinate()?))
    }

    #[inline]
    fn coordinate(&self, word: Word<'a>) -> Result<u8, LineError> {
        let fault = match *word.text {
            [digit @ b'1'..=b'8'] if digit - b'1' < self.size => return Ok(digit - b'1'),
            [b'0', _, ..] => LineFault::NotACoordinate(excerpt(word.text)),
            _ if word.is_number() => {
                LineFault::OffBoard { text: excerpt(word.text), size: self.size }
            }
            _ => LineFault::NotACoordinate(excerpt(word.text)),
        };
        Err(self.error(word, fault))
    }

    #[cold]
    fn error(&self, word: Word<'a>, fault: LineFault) -> LineError {
        LineError {
            column: Place::START.after(&self.line[..word.start]).column,
            fault: if self.line.contains(&0) { LineFault::NotText } else { fault },
        }
    }
}
