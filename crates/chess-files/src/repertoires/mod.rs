//! The player's repertoires on disk: which files they are, what they hold, and what is learnt of them.

mod adding_line;
pub mod progress;
pub mod reached;
mod reading;
mod source;
mod sources;

use std::path::Path;

use chess_core::Color;
use chess_study::repertoire::Repertoire;

pub use self::reading::{RepertoireFile, Summary};
pub use self::source::{Origin, Source, SourceList};
pub use self::sources::{Added, Sources};

/// Both colours' repertoires, each merged from all its files.
#[derive(Debug)]
pub struct Repertoires {
    /// What the player plays as White.
    pub white: Repertoire,
    /// What they play as Black.
    pub black: Repertoire,
    /// A sentence for each file that is missing or faulty.
    pub problems: Vec<String>,
}

impl Repertoires {
    /// Reads every file that is remembered in `data_folder`, as far as it can be read.
    pub fn load(data_folder: &Path) -> Self {
        let mut white = Vec::new();
        let mut black = Vec::new();
        let mut problems = Vec::new();
        match Sources::open(data_folder) {
            Err(error) => problems.push(format!("{error:#}")),
            Ok(mut sources) => {
                problems = sources.take_warnings();
                for source in sources.list() {
                    let chapters =
                        if source.side == Color::White { &mut white } else { &mut black };
                    match sources.read(source) {
                        Ok(file) => {
                            problems.extend(file.problem());
                            chapters.extend(file.contents.chapters);
                        }
                        Err(error) => problems.push(format!("{error:#}")),
                    }
                }
            }
        }
        Self {
            white: Repertoire::new(Color::White, white),
            black: Repertoire::new(Color::Black, black),
            problems,
        }
    }

    /// The repertoire for playing `side`.
    pub fn of(&self, side: Color) -> &Repertoire {
        match side {
            Color::White => &self.white,
            Color::Black => &self.black,
        }
    }

    /// Whether neither has a chapter.
    pub fn is_empty(&self) -> bool {
        self.white.is_empty() && self.black.is_empty()
    }
}
