//! Reading files of puzzles: CSV such as lichess's, PGN exercises and EPD.

mod csv;
mod epd;
mod error;
mod fields;
mod pgn;

use std::io::{BufReader, Chain, Cursor, Read};

use chess_core::pgn as games;
use chess_core::{Decoder, LineReader};

use self::csv::Columns;
use self::error::{MAX_LINE_BYTES, MAX_SOLUTION_PLIES};
pub use self::error::{ReadError, RowError};
use self::fields::starts_with_board;
use super::{Exercise, Puzzle, PuzzleFilter, finder};
use crate::moves::end_of;

/// How much of a file is looked at to tell its format.
const HEAD_BYTES: u64 = 16 << 10;

/// A row of a file, or a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The line that it starts on, from 1.
    pub line: u64,
    /// What it holds.
    pub exercise: Result<Exercise, RowError>,
}

type Source<R> = Chain<Cursor<Vec<u8>>, R>;

/// An iterator over the bad rows of a file and the puzzles that pass a filter, in constant memory.
///
/// ```
/// use chess_core::Decoder;
/// use chess_study::puzzles::{PuzzleFilter, Reader};
///
/// let file = "6k1/5ppp/8/8/8/8/8/4R1K1 w - - bm Re8#; id \"one\";";
/// let mut reader = Reader::new(file.as_bytes(), PuzzleFilter::default(), Decoder::default())?;
/// let puzzle = reader.next().unwrap()?.exercise?.puzzle;
/// assert_eq!((&*puzzle.id, &*puzzle.themes[0]), ("one", "backRankMate"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Reader<R> {
    format: Format<R>,
    filter: PuzzleFilter,
}

#[derive(Debug)]
enum Format<R> {
    Csv(Lines<R>, Box<Columns>),
    Epd(Lines<R>),
    Pgn(games::Reader<Source<R>>),
}

#[derive(Debug)]
struct Lines<R> {
    reader: LineReader<BufReader<Source<R>>>,
    decoder: Decoder,
}

impl<R: Read> Lines<R> {
    fn new(source: Source<R>, decoder: Decoder) -> Self {
        Self { reader: LineReader::new(BufReader::new(source), MAX_LINE_BYTES), decoder }
    }

    /// The next line in which `read` finds a puzzle or an error.
    fn next_row(
        &mut self,
        mut read: impl FnMut(&str) -> Result<Option<Exercise>, RowError>,
    ) -> Result<Option<Row>, ReadError> {
        while let Some(line) = self.reader.next_line()? {
            let found = if line.is_too_long {
                Err(RowError::LongLine)
            } else {
                read(&self.decoder.decode(line.bytes))
            };
            if let Some(exercise) = found.transpose() {
                return Ok(Some(Row { line: line.number, exercise }));
            }
        }
        Ok(None)
    }
}

impl<R: Read> Reader<R> {
    /// Tells the format from the start of `source`. The `decoder` reads what is not UTF-8.
    ///
    /// # Errors
    ///
    /// If the source fails, or is in no known format.
    pub fn new(mut source: R, filter: PuzzleFilter, decoder: Decoder) -> Result<Self, ReadError> {
        let mut head = Vec::new();
        source.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        let text = String::from_utf8_lossy(&head).into_owned();
        let lines = || text.split(['\r', '\n']).map(str::trim);
        let source = Cursor::new(head).chain(source);
        let format = if let Some(columns) = Columns::of(&text) {
            Format::Csv(Lines::new(source, decoder), Box::new(columns))
        } else if lines().any(|line| line.starts_with('[') && line.contains("\"]")) {
            Format::Pgn(games::Reader::new(source).with_decoder(decoder))
        } else if lines().any(starts_with_board) || text.trim().is_empty() {
            Format::Epd(Lines::new(source, decoder))
        } else {
            return Err(ReadError::UnknownFormat);
        };
        Ok(Self { format, filter })
    }

    fn next_row(&mut self) -> Result<Option<Row>, ReadError> {
        match &mut self.format {
            Format::Csv(lines, columns) => lines.next_row(|line| columns.read(line, &self.filter)),
            Format::Epd(lines) => lines.next_row(epd::read),
            Format::Pgn(reader) => match reader.next() {
                None => Ok(None),
                Some(Ok(game)) => {
                    Ok(Some(Row { line: game.place().line, exercise: pgn::read(&game) }))
                }
                Some(Err(games::ReadError::Io(error))) => Err(error.into()),
                Some(Err(_)) => Err(ReadError::UnknownFormat),
            },
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Row, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let mut row = match self.next_row().transpose()? {
                Ok(row) => row,
                Err(error) => return Some(Err(error)),
            };
            row.exercise = row.exercise.and_then(complete);
            match &row.exercise {
                Ok(exercise) if !self.filter.accepts(&exercise.puzzle) => {}
                _ => return Some(Ok(row)),
            }
        }
    }
}

/// Checks the limit, and finds the themes of a puzzle that came with none.
fn complete(mut exercise: Exercise) -> Result<Exercise, RowError> {
    let puzzle: &mut Puzzle = &mut exercise.puzzle;
    if puzzle.solution().len() > MAX_SOLUTION_PLIES {
        return Err(RowError::LongSolution);
    }
    if puzzle.themes.is_empty() && !end_of(puzzle.position(), puzzle.solution()).is_stalemate() {
        puzzle.themes = finder::themes(puzzle, puzzle.solution());
    }
    Ok(exercise)
}
