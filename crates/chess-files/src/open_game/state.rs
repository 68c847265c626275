//! What an open game holds, in each of its modes.

use std::mem;
use std::path::{Path, PathBuf};

use chess_core::live::LiveGame;
use chess_core::tree::{GameTree, NodeId};
use chess_core::{Game, GameResult, Move, Position};
use chess_study::analysis::{Editor, Revision};
use cli_support::Fingerprint;

use super::outcome::{Closing, SaveError};
use super::outline::Outline;
use crate::collection::ListedGame;
use crate::drafts::{DraftError, DraftFile, Origin};
use crate::game_file::GameFile;
use crate::library::Library;

/// A game with its cursor, its file and its draft.
#[derive(Debug)]
pub struct OpenGame<Mode = Editing> {
    pub(super) mode: Box<Mode>,
    pub(super) storage: Box<Storage>,
}

/// The mode of a game that is viewed, reviewed or analysed.
#[derive(Debug)]
pub struct Editing {
    pub(super) editor: Editor,
    /// The moves that lead to the cursor.
    pub(super) game: Game,
    pub(super) outline: Outline,
    pub(super) listed: Option<ListedGame>,
    /// What stopped the reading of the main line.
    pub(super) fault: Option<String>,
    /// The text in its file may include other games.
    pub(super) may_hold_other_games: bool,
    /// Where the main line ended when the tags were read.
    pub(super) tagged_end: NodeId,
    /// The text that the game was read or last saved as, by which a draft refers to it.
    pub(super) origin: Option<Origin>,
    /// The revision that the game's file holds.
    pub(super) in_file: Option<Revision>,
    /// A revision that needs no draft: it is in some file, was never typed, or is not wanted.
    pub(super) safe: Option<Revision>,
    /// The draft, and the revision that it holds.
    pub(super) draft: Option<(DraftFile, Revision)>,
    pub(super) draft_failure: Option<DraftError>,
    /// The play that this game came from, and can go back to.
    pub(super) paused: Option<Box<PausedPlay>>,
}

/// Play that has handed its game on.
#[derive(Debug)]
pub(super) struct PausedPlay {
    pub(super) mode: Box<Playing>,
    /// The file that it goes back to.
    pub(super) path: Option<PathBuf>,
    /// What that file must go on saying, whatever notes and variations it gains.
    pub(super) course: Course,
}

/// How a game went: all of it that only its players decide.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Course {
    start: Position,
    moves: Vec<Move>,
    result: GameResult,
}

impl Course {
    pub(super) fn of(tree: &GameTree) -> Self {
        let moves = tree.main_moves();
        Self { start: tree.start().clone(), moves: moves.collect(), result: tree.tags.result() }
    }
}

/// The mode of a game that is played, and saved after every change.
#[derive(Debug)]
pub struct Playing {
    pub(super) live: LiveGame,
    pub(super) audience: Audience,
    pub(super) home: Home,
    /// Where the main line ended when the tags were read.
    pub(super) tagged_end: NodeId,
    /// The game as it was opened. Until it differs, no file is changed and none is made.
    pub(super) untouched: Option<Fingerprint>,
    /// The game has been written by this program, and not just opened.
    pub(super) has_been_written: bool,
    /// The [change count](LiveGame::change_count) at the last autosave.
    pub(super) autosaved: u64,
    /// Why the last save failed, if it did.
    pub(super) failure: Option<String>,
}

/// Who is at the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Every game is saved, and `--resume` will find it.
    Person,
    /// Only a game with a file of its own is saved.
    Script,
}

/// Where a game in play goes when it has no file yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Home {
    Nowhere,
    Library,
    /// This file, or a numbered one beside it.
    Near(PathBuf),
}

/// Where a game is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location<'a> {
    /// In no file.
    Nowhere,
    /// It was read from a pipe.
    Pipe,
    /// In this compressed file, which cannot be written.
    Archive(&'a Path),
    /// In a plain file, where it can be saved.
    File {
        /// The file, as the user named it.
        path: &'a Path,
        /// Which game of the file it is, from 1.
        number: u64,
    },
}

/// The owner of what a [`Location`] shows.
#[derive(Debug)]
pub(super) enum Place {
    Nowhere,
    Pipe,
    Archive(PathBuf),
    File(GameFile),
}

/// All that a game keeps when it changes mode.
#[derive(Debug)]
pub(super) struct Storage {
    pub(super) library: Library,
    pub(super) place: Place,
    /// The other files that the game has been saved to, and may be saved to again.
    pub(super) copies: Vec<GameFile>,
    pub(super) notices: Vec<String>,
    /// What became of the games and edits that have been left behind so far.
    pub(super) closings: Vec<Closing>,
}

impl<Mode> OpenGame<Mode> {
    /// Where the game is kept.
    pub fn location(&self) -> Location<'_> {
        match &self.storage.place {
            Place::File(file) if file.is_written() => {
                Location::File { path: file.path(), number: file.number() }
            }
            Place::File(_) | Place::Nowhere => Location::Nowhere,
            Place::Pipe => Location::Pipe,
            Place::Archive(path) => Location::Archive(path),
        }
    }

    /// The reader's warnings about the game's text, and any guess at its encoding.
    pub fn notices(&self) -> &[String] {
        &self.storage.notices
    }

    /// Where its drafts go, and the games that are played on from it.
    pub fn library(&self) -> &Library {
        &self.storage.library
    }
}

impl Storage {
    pub(super) fn new(library: &Library) -> Box<Self> {
        Box::new(Self {
            library: library.clone(),
            place: Place::Nowhere,
            copies: Vec::new(),
            notices: Vec::new(),
            closings: Vec::new(),
        })
    }

    pub(super) fn file(&self) -> Option<&GameFile> {
        match &self.place {
            Place::File(file) => Some(file),
            _ => None,
        }
    }

    /// The game's file, or why it has none.
    pub(super) fn file_mut(&mut self) -> Result<&mut GameFile, SaveError> {
        match &mut self.place {
            Place::File(file) => Ok(file),
            Place::Nowhere => Err(SaveError::NoFile),
            Place::Pipe => Err(SaveError::InPipe),
            Place::Archive(path) => Err(SaveError::InArchive(path.clone())),
        }
    }

    /// The path of the game's file, once something has been written there.
    pub(super) fn saved_path(&self) -> Option<PathBuf> {
        let file = self.file().filter(|file| file.is_written())?;
        Some(file.path().to_owned())
    }

    pub(super) fn is_at(&self, path: &Path) -> bool {
        self.file().is_some_and(|file| file.is_at(path))
    }

    /// Writes `text` to `path`, which must be new or else hold an earlier copy as it was written.
    pub(super) fn write_elsewhere(&self, path: &Path, text: &str) -> Result<GameFile, SaveError> {
        let earlier = self.copies.iter().find(|copy| copy.is_at(path) && copy.is_unchanged());
        let mut file = match earlier {
            Some(copy) => copy.unlocked(),
            None => GameFile::reserve(path).map_err(SaveError::writing(path))?,
        };
        file.write(text).map_err(SaveError::writing(path))?;
        Ok(file.unlocked())
    }

    /// Takes out the file at `path`, if the game is in it or has been.
    pub(super) fn take_file_at(&mut self, path: &Path) -> Option<GameFile> {
        if let Place::File(file) = mem::replace(&mut self.place, Place::Nowhere) {
            self.remember_copy(file);
        }
        let index = self.copies.iter().position(|copy| copy.is_at(path))?;
        Some(self.copies.remove(index))
    }

    pub(super) fn remember_copy(&mut self, file: GameFile) {
        self.copies.retain(|copy| !copy.is_at(file.path()));
        self.copies.push(file);
    }
}
