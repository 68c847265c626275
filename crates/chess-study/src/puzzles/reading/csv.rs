//! Puzzles in CSV. In lichess's database the first of a row's `Moves` is the opponent's mistake.
//! Other tables have a `Solution`, which is written as in a book.
//!
//! It is read a line at a time, so a lost quote spoils one row rather than all that follow it.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::fields::{read_rating, starts_with_board};
use super::{RowError, pgn};
use crate::puzzles::{Exercise, InvalidPuzzle, Puzzle, PuzzleFilter};

/// The columns that are read, each with its place in the files that have no header.
const NAMES: [(&str, Option<usize>); 7] = [
    ("PuzzleId", Some(0)),
    ("FEN", Some(1)),
    ("Moves", Some(2)),
    ("Rating", Some(3)),
    ("Themes", Some(7)),
    ("GameUrl", Some(8)),
    ("Solution", None),
];

/// Which of [`NAMES`] these are.
const FEN: usize = 1;
const MOVES: usize = 2;
const RATING: usize = 3;
const SOLUTION: usize = 6;

/// Spreadsheets save with any of these.
const DELIMITERS: [u8; 4] = *b",;\t|";

/// Where a file has each of [`NAMES`], and the fields of its latest row.
#[derive(Debug)]
pub(super) struct Columns {
    places: [Option<usize>; NAMES.len()],
    /// Lines above a header are a title, not rows.
    awaits_header: bool,
    fields: Fields,
}

impl Columns {
    /// The columns of a file that starts with `head`, if that has a header or a row.
    pub(super) fn of(head: &str) -> Option<Self> {
        let in_use =
            DELIMITERS.into_iter().filter(|&delimiter| head.as_bytes().contains(&delimiter));
        let mut candidates: Vec<Fields> = in_use.map(Fields::new).collect();
        for line in head.split(['\r', '\n']).filter(|line| !line.contains('[')) {
            for (index, fields) in candidates.iter_mut().enumerate() {
                fields.split(line.as_bytes());
                let header = fields.as_header();
                let is_row =
                    fields.get(1).is_some_and(starts_with_board) && fields.get(2).is_some();
                if header.is_some() || is_row {
                    return Some(Self {
                        places: header.unwrap_or(NAMES.map(|(_, place)| place)),
                        awaits_header: header.is_some(),
                        fields: candidates.swap_remove(index),
                    });
                }
            }
        }
        None
    }

    /// The puzzle in `line`; `None` if it is blank, a header, or not what the `filter` wants.
    pub(super) fn read(
        &mut self,
        line: &str,
        filter: &PuzzleFilter,
    ) -> Result<Option<Exercise>, RowError> {
        self.fields.split(line.as_bytes());
        let [id, fen, moves, rating, themes, game, solution] =
            self.places.map(|place| self.fields.get(place?).filter(|field| !field.is_empty()));
        if !fen.is_some_and(|fen| fen.contains('/'))
            && let Some(places) = self.fields.as_header()
        {
            self.places = places;
            self.awaits_header = false;
            return Ok(None);
        }
        if self.awaits_header || self.fields.text.trim_ascii().is_empty() {
            return Ok(None);
        }
        let fen = fen.ok_or(RowError::MissingField("FEN"))?;
        let line = moves.or(solution).ok_or(RowError::MissingField("moves"))?;
        // A row that is cut off among its moves would pass for a shorter puzzle.
        if self.places[RATING].is_some_and(|rating| self.fields.get(rating).is_none()) {
            return Err(RowError::MissingField("rating"));
        }
        let rating = read_rating(rating.unwrap_or_default())?;
        let themes = themes.unwrap_or_default();
        let labels = themes.split_whitespace();
        if !themes.is_empty() && !filter.accepts_labels(rating, &labels, &PuzzleFilter::PHASES) {
            return Ok(None);
        }
        let mut exercise = if moves.is_some() {
            Puzzle::from_lichess(fen, line)?.into()
        } else {
            let start = fen.parse().map_err(InvalidPuzzle::Fen)?;
            pgn::read_movetext(&start, &line.replace(',', " "))?
        };
        let puzzle = &mut exercise.puzzle;
        puzzle.id = id.unwrap_or_default().into();
        puzzle.rating = rating;
        puzzle.themes = labels.map(str::to_owned).collect();
        Ok(Some(Exercise { game: game.unwrap_or_default().to_owned(), ..exercise }))
    }
}

/// The fields of one line.
#[derive(Debug)]
struct Fields {
    parser: csv_core::Reader,
    /// All of them, unquoted and joined.
    text: Vec<u8>,
    ends: Vec<usize>,
}

impl Fields {
    fn new(delimiter: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(delimiter).build();
        Self { parser, text: Vec::new(), ends: Vec::new() }
    }

    fn split(&mut self, mut line: &[u8]) {
        self.parser.reset();
        self.ends.clear();
        self.text.resize(line.len() + 1, 0);
        let mut end = 0;
        loop {
            let (result, read, written) = self.parser.read_field(line, &mut self.text[end..]);
            line = &line[read..];
            end += written;
            match result {
                ReadFieldResult::Field { .. } => self.ends.push(end),
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull | ReadFieldResult::End => break,
            }
        }
        self.text.truncate(end);
    }

    fn get(&self, index: usize) -> Option<&str> {
        let end = *self.ends.get(index)?;
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        str::from_utf8(&self.text[start..end]).ok().map(str::trim)
    }

    /// The place of each of [`NAMES`], if these fields name at least the FEN, and the moves or the
    /// solution.
    fn as_header(&self) -> Option<[Option<usize>; NAMES.len()]> {
        let is_named = |index, name: &str| {
            let letters = |field: &str| field.replace(|it: char| !it.is_alphabetic(), "");
            self.get(index).is_some_and(|field| letters(field).eq_ignore_ascii_case(name))
        };
        let places =
            NAMES.map(|(name, _)| (0..self.ends.len()).find(|&index| is_named(index, name)));
        let has_line = places[MOVES].is_some() || places[SOLUTION].is_some();
        (places[FEN].is_some() && has_line).then_some(places)
    }
}
