//! Parsing one line of a query file word by word, with any spacing, and saying what is wrong with it.

use super::answer::QueryLetter;
use super::board::QueryBoard;
use super::error::{LineError, LineFault};
use crate::text::{excerpt, skip_blanks, word_len};
use crate::{Piece, Place, PlacedPiece, Square};

/// Replaces the pieces of `board` with those of `line`, which has no line end, and returns the
/// queried square. A blank line or a comment gives `None`. The board has `size` columns and rows.
pub(super) fn parse_line(
    line: &[u8],
    size: u8,
    board: &mut QueryBoard,
) -> Result<Option<Square>, LineError> {
    board.clear();
    let mut parser = Parser { line, rest: line, size };
    let Some(first) = parser.next_word() else {
        return Ok(None);
    };
    if first.starts_comment() {
        return Ok(None);
    }
    let queried = parser.queried_square(first)?;
    while let Some(letter) = parser.next_word() {
        let piece = parser.placed_piece(letter)?;
        board.place([piece]);
    }
    Ok(Some(queried))
}

/// A colon, or a run of anything else between blanks.
#[derive(Clone, Copy)]
struct Word<'a> {
    /// Its bytes, of which there is at least one.
    text: &'a [u8],
    /// How many bytes of the line come before it.
    start: usize,
}

impl Word<'_> {
    /// The piece that the word stands for, if it is a piece's letter.
    fn piece(self) -> Option<Piece> {
        let [letter] = *self.text else { return None };
        let QueryLetter(piece) = QueryLetter::from_byte(letter)?;
        Some(piece)
    }

    /// Whether it is a whole number, which may be negative.
    fn is_number(self) -> bool {
        let digits = self.text.strip_prefix(b"-").unwrap_or(self.text);
        !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
    }

    /// Whether it is the colon.
    fn is_colon(self) -> bool {
        self.text == b":"
    }

    /// Whether it starts with `#`.
    fn starts_comment(self) -> bool {
        self.text.starts_with(b"#")
    }
}

/// A line, and how far it has been read.
struct Parser<'a> {
    /// The whole line, which messages quote.
    line: &'a [u8],
    /// The part that is still to be read.
    rest: &'a [u8],
    /// The number of columns and rows.
    size: u8,
}

impl<'a> Parser<'a> {
    /// Reads a word, unless only blanks are left.
    #[inline]
    fn next_word(&mut self) -> Option<Word<'a>> {
        let from_word = skip_blanks(self.rest);
        let start = self.line.len() - from_word.len();
        // A colon ends the word before it, and is then a word of one byte.
        let len = word_len(from_word, |byte| byte == b':').max(1);
        let (text, rest) = from_word.split_at_checked(len)?;
        self.rest = rest;
        Some(Word { text, start })
    }

    /// Reads `COLUMN ROW :`, of which `first` is the first word.
    fn queried_square(&mut self, first: Word<'a>) -> Result<Square, LineError> {
        let whole = self.line[first.start..].trim_ascii_end();
        if first.is_colon() {
            return Err(self.error(first, LineFault::IncompleteSquare(excerpt(whole))));
        }
        if whole.starts_with(b"[") && whole.ends_with(b"\"]") {
            return Err(self.error(first, LineFault::Pgn(excerpt(whole))));
        }
        let starts_with_number = first.is_number() || first.text[0].is_ascii_digit();
        if !starts_with_number || has_prose_before_colon(whole) {
            return Err(self.error(first, LineFault::NotABoard(excerpt(whole))));
        }

        let column = self.coordinate(first)?;
        let row = match self.next_word() {
            Some(word) if !word.is_colon() => self.coordinate(word)?,
            _ => return Err(self.error(first, LineFault::IncompleteSquare(excerpt(whole)))),
        };
        match self.next_word() {
            Some(word) if word.is_colon() => Ok(Square::at(column, row)),
            Some(word) => Err(self.error(word, LineFault::MissingColon(excerpt(word.text)))),
            None => Err(self.error(first, LineFault::LoneSquare(excerpt(whole)))),
        }
    }

    /// Reads `PIECE COLUMN ROW`, of which `letter` is the first word.
    fn placed_piece(&mut self, letter: Word<'a>) -> Result<PlacedPiece, LineError> {
        let Some(piece) = letter.piece() else {
            let fault = if letter.starts_comment() {
                LineFault::TrailingComment(excerpt(&self.line[letter.start..]))
            } else {
                LineFault::UnknownPiece(excerpt(letter.text))
            };
            return Err(self.error(letter, fault));
        };
        let column = self.coordinate_of_piece(letter)?;
        let row = self.coordinate_of_piece(letter)?;
        Ok(PlacedPiece { piece, square: Square::at(column, row) })
    }

    /// Reads the column or the row of the piece that starts at `letter`. If the line ends or the
    /// next piece starts instead, this one is incomplete.
    #[inline]
    fn coordinate_of_piece(&mut self, letter: Word<'a>) -> Result<u8, LineError> {
        let read_so_far = self.line.len() - self.rest.len();
        match self.next_word() {
            Some(word) if word.piece().is_none() => self.coordinate(word),
            _ => {
                let text = excerpt(&self.line[letter.start..read_so_far]);
                Err(self.error(letter, LineFault::IncompletePiece(text)))
            }
        }
    }

    /// The column or row that `word` names. Files count them from 1, and the result from 0.
    #[inline]
    fn coordinate(&self, word: Word<'a>) -> Result<u8, LineError> {
        if let [digit @ b'1'..=b'8'] = *word.text
            && digit - b'1' < self.size
        {
            return Ok(digit - b'1');
        }
        // `08` is not off the board, so it must not be called so.
        let has_leading_zero = matches!(word.text, [b'0', _, ..]);
        let fault = if word.is_number() && !has_leading_zero {
            LineFault::OffBoard { text: excerpt(word.text), size: self.size }
        } else {
            LineFault::NotACoordinate(excerpt(word.text))
        };
        Err(self.error(word, fault))
    }

    /// The error for a `fault` at `word`. In a line with NUL bytes, those are the real cause.
    #[cold]
    fn error(&self, word: Word<'a>, fault: LineFault) -> LineError {
        let column = Place::START.after(&self.line[..word.start]).column;
        let fault = if self.line.contains(&0) { LineFault::NotText } else { fault };
        LineError { column, fault }
    }
}

/// Whether three letters in a row come before any colon. A title may start with a number, as
/// `2024 season` does, but it has whole words where a board has single letters.
fn has_prose_before_colon(line: &[u8]) -> bool {
    let mut before_colon = line.windows(3).take_while(|bytes| bytes[0] != b':');
    before_colon.any(|bytes| bytes.iter().all(u8::is_ascii_alphabetic))
}
