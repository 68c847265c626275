//! Finding puzzles in a file.

use std::io::Read;
use std::path::Path;

use anyhow::Result;
use chess_study::puzzles::{Exercise, PuzzleFilter, ReadError, Reader};

use super::encoding::{EncodingOption, Guess};
use super::games::FaultyInput;
use super::{Contents, Input};

/// A row of a file, or a game.
#[derive(Debug)]
pub enum Row {
    /// A puzzle, and the guess that its text rests on.
    Good(Box<Exercise>, Option<Guess>),
    /// Where a row is, and why it is no puzzle.
    Bad(String),
    /// Something for the user to know that is no fault of the file.
    Notice(String),
}

/// The bad rows of one file and the puzzles that pass a filter, in order.
pub struct PuzzleFile {
    /// What to call the file; safe to print.
    name: String,
    reader: Reader<Box<dyn Read + Send>>,
}

impl PuzzleFile {
    /// Opens `path`, where `-` is standard input. An archive is unpacked.
    pub fn open(
        path: &Path,
        filter: PuzzleFilter,
        encoding: EncodingOption,
        shows_progress: bool,
    ) -> Result<Self> {
        let contents = Contents { extensions: &["csv", "pgn", "epd"], encoding, shows_progress };
        let Input { text, name, .. } = Input::open_packed(path, contents)?;
        let reader = Reader::new(text, filter, encoding.of_games());
        Ok(Self { reader: reader.map_err(|error| blame(error, &name))?, name })
    }
}

impl Iterator for PuzzleFile {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Self::Item> {
        let row = self.reader.next()?.map_err(|error| blame(error, &self.name));
        Some(row.map(|row| match row.exercise {
            Ok(exercise) => {
                let subject = || format!("{}:{}: the puzzle", self.name, row.line);
                let guess = row.guessed_encoding.map(|encoding| Guess::new(subject(), encoding));
                Row::Good(Box::new(exercise), guess)
            }
            Err(cause) => Row::Bad(format!("{}:{}: skipped: {cause}", self.name, row.line)),
        }))
    }
}

fn blame(error: ReadError, name: &str) -> anyhow::Error {
    match error {
        ReadError::Io(error) => anyhow::Error::new(error).context(format!("cannot read {name}")),
        ReadError::UnknownFormat => FaultyInput(format!("{name}: {error}")).into(),
    }
}
