//! What comes of saving and closing a game.

use std::path::{Path, PathBuf};

use crate::game_file::WriteError;

/// What a request to save has done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Saved {
    /// The game was written.
    Written {
        /// Its file.
        path: PathBuf,
        /// Which game of that file it is, from 1.
        number: u64,
    },
    /// This file had the game as it is.
    Unchanged(PathBuf),
}

/// Why a game was not saved. Every file is then as it was.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// The game is in no file.
    #[error("this game has no file to go back to: `save FILE` writes a new one")]
    NoFile,
    /// The game was read from a pipe.
    #[error("this game came from a pipe, so it cannot go back: `save FILE` writes a new file")]
    InPipe,
    /// The game was read from this compressed file.
    #[error("this game is in an archive, {}, so it cannot go back: `save FILE` writes a new file", .0.display())]
    InArchive(PathBuf),
    /// The game's text goes on after a fault, and that part was not read.
    #[error("saving over this game would lose all after its fault: `save FILE` writes a new file")]
    WouldCut,
    /// A comment that is never closed has swallowed the games after it.
    #[error(
        "a comment here holds other games, which saving would ruin: `save FILE` writes a new file"
    )]
    WouldMerge,
    /// The game is being played, and its moves or its result have been edited.
    #[error("a game in play keeps its moves and its result: `save FILE` writes a new file")]
    WouldChangePlay,
    /// The game in play has neither moves nor notes.
    #[error("there is nothing to save before the first move")]
    NothingToSave,
    /// The game needs a file in the data folder, and there is none.
    #[error("there is no data folder for saved games")]
    NoFolder,
    /// A file could not be written.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file, as the user named it.
        path: PathBuf,
        /// Why not.
        cause: WriteError,
    },
}

impl SaveError {
    /// For `map_err`: adds `path` to the error of writing there.
    pub(super) fn writing<E: Into<WriteError>>(path: &Path) -> impl FnOnce(E) -> Self {
        |cause| Self::Write { path: path.to_owned(), cause: cause.into() }
    }
}

/// News about the saving of a game in play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveEvent {
    /// Saving has begun to fail, for this reason.
    Failed(String),
    /// Saving works again.
    Recovered,
    /// Play has left a finished game, and goes on in this file.
    Branched(PathBuf),
}

/// Something that the user should know about a game that has been closed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Closing {
    /// A game that was played is in this file.
    Saved(PathBuf),
    /// A save failed, for this reason. What follows says where the game is instead.
    Failed(String),
    /// Unsaved edits were left in this draft. It may have been restored and saved since.
    Drafted(PathBuf),
    /// The PGN of a game that no file would take.
    Unsaved(String),
}
