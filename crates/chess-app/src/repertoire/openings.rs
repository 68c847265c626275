//! A player's repertoires as the drill needs them, and the parts that can be drilled alone.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use chess_core::{Color, Position};
use chess_files::library::Library;
use chess_files::repertoires::{Repertoires, reached};
use chess_study::repertoire::drill::Course;
use chess_study::repertoire::{Reached, Repertoire};

/// Both colours' repertoires, and how often the player meets their positions.
#[derive(Debug)]
pub struct Openings {
    /// The books, and what is wrong with their files.
    pub books: Repertoires,
    /// By colour.
    reached: [Reached; 2],
}

/// Some of a player's openings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// Both colours.
    Everything,
    /// All chapters of one colour.
    Side(Color),
    /// The chapter of that colour's book with this index.
    Chapter(Color, usize),
}

/// What to drill.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// All that the player has.
    pub openings: Arc<Openings>,
    /// Which of it.
    pub part: Part,
    /// Whether to ask all that has been learnt, in the place of what is due and new.
    pub is_rehearsal: bool,
}

impl Openings {
    /// Reads the files that are remembered in `data_folder`.
    pub fn load(data_folder: &Path) -> Self {
        Self { books: Repertoires::load(data_folder), reached: Default::default() }
    }

    /// Lets the latest games of `library` decide which new moves come first.
    pub fn ordered_by(mut self, library: &Library) -> Self {
        if !self.books.is_empty() {
            self.reached = reached::positions(library);
        }
        self
    }

    /// Whether any colour of `part` has a move to learn.
    pub fn has_moves(&self, part: Part) -> bool {
        let has_moves = |side| self.books.of(side).questions().next().is_some();
        Color::ALL.into_iter().any(|side| part.includes(side) && has_moves(side))
    }

    /// The book in which the player is to move in `position`.
    pub(super) fn book_at(&self, position: &Position) -> &Repertoire {
        self.books.of(position.turn())
    }

    /// The chapters that have a move to learn, White's first. Each is numbered by its place here.
    pub(super) fn chapters(&self) -> Vec<(Part, &str)> {
        let mut chapters = Vec::new();
        for side in Color::ALL {
            let book = self.books.of(side);
            let moves = book.questions().flat_map(|entry| &entry.moves);
            let indices: BTreeSet<usize> = moves.flat_map(|it| &it.chapters).copied().collect();
            for index in indices {
                chapters.push((Part::Chapter(side, index), book.chapters()[index].title.as_str()));
            }
        }
        chapters
    }

    /// The chapter with this number, or with this title or some of it, of one `side` or either.
    ///
    /// # Errors
    ///
    /// Unless there is just one.
    pub fn find_chapter(&self, name: &str, side: Option<Color>) -> Result<Part> {
        let mut chapters: Vec<(usize, (Part, &str))> = (1..).zip(self.chapters()).collect();
        chapters.retain(|(_, (part, _))| side.is_none_or(|side| part.includes(side)));
        if let Some(&(_, (part, _))) = chapters.iter().find(|it| name.parse() == Ok(it.0)) {
            return Ok(part);
        }
        let wanted = name.to_lowercase();
        chapters.retain(|(_, (_, title))| title.to_lowercase().contains(&wanted));
        let is_exact = |title: &str| title.to_lowercase() == wanted;
        if chapters.iter().any(|(_, (_, title))| is_exact(title)) {
            chapters.retain(|(_, (_, title))| is_exact(title));
        }
        match chapters[..] {
            [] => bail!("no chapter is called \"{name}\"; `repertoire overview` lists them"),
            [(_, (part, _))] => Ok(part),
            _ => {
                let choices = chapters.iter().map(|(at, (_, title))| format!("{at} ({title})"));
                let choices = choices.collect::<Vec<_>>().join(", ");
                bail!("several chapters fit \"{name}\"; give one of these numbers: {choices}")
            }
        }
    }
}

impl Part {
    fn includes(self, side: Color) -> bool {
        match self {
            Self::Everything => true,
            Self::Side(own) | Self::Chapter(own, _) => own == side,
        }
    }
}

impl Lesson {
    pub(super) fn course(&self) -> Course {
        let chapter = if let Part::Chapter(_, index) = self.part { Some(index) } else { None };
        let mut course = Course::default();
        for side in Color::ALL.into_iter().filter(|&side| self.part.includes(side)) {
            let reached = &self.openings.reached[side.index()];
            course.add(self.openings.books.of(side), chapter, |position| reached.games(position));
        }
        course
    }
}
