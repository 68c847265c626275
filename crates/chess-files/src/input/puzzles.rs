//! Finding puzzles in a file.

use std::fmt;
use std::io::Read;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};

use anyhow::Result;
use chess_core::Decoder;
use chess_study::puzzles::{Exercise, PuzzleFilter, ReadError, Reader};
use cli_support::decode::{self, Encoding};

use super::encoding::{EncodingOption, describe_guess};
use super::games::FaultyInput;
use super::source::{Contents, Input, Showing};

/// A row of a file, or a game.
#[derive(Debug)]
pub enum Row {
    /// A puzzle.
    Good(Box<Exercise>),
    /// Where a row is, and why it is no puzzle.
    Bad(String),
    /// Something for the user to know that is no fault of the file.
    Notice(String),
}

type MemberReader = Reader<Box<dyn Read + Send>>;

/// The bad rows of one file and the puzzles that pass a filter, in order.
pub struct PuzzleFile {
    /// What to call the file; safe to print.
    name: String,
    reader: MemberReader,
    /// Each member of a zip file has its own format and header.
    later_readers: Box<dyn Iterator<Item = Result<MemberReader, ReadError>> + Send>,
    /// The encodings that were used for what is not UTF-8; `None` if the user need not be told.
    guesses: Option<Receiver<&'static Encoding>>,
    /// The row that comes after the notice of a guess.
    waiting: Option<Result<Row>>,
}

impl PuzzleFile {
    /// Opens `path`, where `-` is standard input. An archive is unpacked.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or is in no known format.
    pub fn open(
        path: &Path,
        filter: PuzzleFilter,
        encoding: EncodingOption,
        showing: Showing,
    ) -> Result<Self> {
        let contents = Contents { extensions: &["csv", "pgn", "epd"], encoding, showing };
        let Input { text, name, later_members, .. } = Input::open_packed(path, contents)?;
        let (sender, guesses) = mpsc::sync_channel(1);
        let open = move |text| {
            let sender = sender.clone();
            let decoder = Decoder::new(move |bytes| {
                let decoded = decode::text(bytes, encoding.named());
                sender.try_send(decoded.encoding).ok();
                decoded.text
            });
            Reader::new(text, filter.clone(), decoder)
        };
        let reader = open(text).map_err(|error| describe(error, &name))?;
        let later_readers =
            Box::new(later_members.map(move |text| open(text.map_err(ReadError::Io)?)));
        let guesses = if encoding.named().is_none() { Some(guesses) } else { None };
        Ok(Self { name, reader, later_readers, guesses, waiting: None })
    }

    /// Names the first guess that was made, once.
    fn guess_notice(&mut self) -> Option<String> {
        let guessed = self.guesses.as_ref()?.try_recv().ok()?;
        self.guesses = None;
        Some(describe_guess(&self.name, guessed))
    }

    fn read_row(&mut self) -> Option<Result<Row>> {
        let row = loop {
            if let Some(row) = self.reader.next() {
                break row;
            }
            match self.later_readers.next()? {
                Ok(reader) => self.reader = reader,
                Err(error) => break Err(error),
            }
        };
        let row = match row {
            Ok(row) => row,
            Err(error) => return Some(Err(describe(error, &self.name))),
        };
        Some(Ok(match row.exercise {
            Ok(exercise) => Row::Good(Box::new(exercise)),
            Err(cause) => Row::Bad(format!("{}:{}: skipped: {cause}", self.name, row.line)),
        }))
    }
}

impl Iterator for PuzzleFile {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Self::Item> {
        let row = self.waiting.take().or_else(|| self.read_row())?;
        let Some(notice) = self.guess_notice() else { return Some(row) };
        self.waiting = Some(row);
        Some(Ok(Row::Notice(notice)))
    }
}

impl fmt::Debug for PuzzleFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("PuzzleFile").field("name", &self.name).finish_non_exhaustive()
    }
}

fn describe(error: ReadError, name: &str) -> anyhow::Error {
    match error {
        ReadError::Io(error) => anyhow::Error::new(error).context(format!("cannot read {name}")),
        ReadError::UnknownFormat => FaultyInput(format!("{name}: {error}")).into(),
    }
}
