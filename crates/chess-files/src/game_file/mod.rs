//! Writing one game into a PGN file, and leaving every other byte of it alone.

mod encoding;
mod layout;
#[cfg(test)]
mod tests;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use chess_core::pgn::GameText;
use cli_support::{Fingerprint, GuardError, GuardedFile, is_standard_stream};

pub use self::encoding::EncodingError;
use crate::drafts::Origin;
use crate::input::encoding::EncodingOption;
use crate::input::games::Games;
use crate::readable::{Unreadable, ensure_readable};

/// Why a game was not written. Its file is then as it was.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// The game's place in the file no longer holds what was read or written.
    #[error("another program has changed it; `save FILE` writes a new file")]
    Changed,
    /// The file's encoding cannot hold the game.
    #[error(transparent)]
    Encoding(#[from] EncodingError),
    /// The game is past one of the reader's limits.
    #[error(transparent)]
    PastLimit(#[from] Unreadable),
    /// The name is `-`.
    #[error("a game needs a file to be rewritten in")]
    StandardStream,
    /// A game that was appended would be part of a comment.
    #[error("its last game has a comment that is never closed")]
    OpenComment,
    /// The games that the file has cannot be read.
    #[error("{0:#}")]
    Reading(#[from] anyhow::Error),
    /// The file is taken, is of the wrong kind, or the system refused.
    #[error(transparent)]
    File(GuardError),
}

impl From<GuardError> for WriteError {
    fn from(error: GuardError) -> Self {
        match error {
            GuardError::Changed => Self::Changed,
            other => Self::File(other),
        }
    }
}

impl From<io::Error> for WriteError {
    fn from(error: io::Error) -> Self {
        Self::File(error.into())
    }
}

/// A game's place in a plain file, and what was last known to be there.
#[derive(Debug)]
pub(crate) struct GameFile {
    path: PathBuf,
    encoding: EncodingOption,
    number: u64,
    /// Of the game's text.
    text: Fingerprint,
    /// Held while the whole file is this game's, so that our other programs keep out.
    lock: Option<GuardedFile>,
}

impl GameFile {
    /// The place of `game`, which has just been read from `path`.
    pub(crate) fn of(path: &Path, game: &GameText, encoding: EncodingOption) -> Self {
        let text = Origin::fingerprint(game.bytes());
        Self { path: path.to_owned(), encoding, number: game.number(), text, lock: None }
    }

    /// Locks a file that is missing or empty. It is created by the first write.
    pub(crate) fn reserve(path: &Path) -> Result<Self, WriteError> {
        if is_standard_stream(path) {
            return Err(WriteError::StandardStream);
        }
        Ok(Self::empty(GuardedFile::lock_new(path)?))
    }

    /// Reserves `path` or, if that is taken, the first numbered name beside it that is not.
    pub(crate) fn reserve_near(path: &Path) -> Result<Self, GuardError> {
        GuardedFile::lock_first_new(path).map(Self::empty)
    }

    /// Locks a file that holds one game and nothing else.
    pub(crate) fn lock_whole(path: &Path, encoding: EncodingOption) -> Result<Self, WriteError> {
        let lock = GuardedFile::lock(path)?;
        let game = Games::open_quietly(path, encoding)?.find(1)?;
        Ok(Self { lock: Some(lock), ..Self::of(path, &game, encoding) })
    }

    /// Writes the game `text` after the last of a file, which need not exist.
    pub(crate) fn append(
        path: &Path,
        text: &str,
        encoding: EncodingOption,
    ) -> Result<Self, WriteError> {
        if is_standard_stream(path) || !fs::metadata(path).is_ok_and(|file| file.len() > 0) {
            let mut file = Self::reserve(path)?;
            file.write(text)?;
            return Ok(file.unlocked());
        }
        ensure_readable(text)?;
        let mut lock = GuardedFile::lock(path)?;
        let mut last = None;
        for game in Games::open_quietly(path, encoding)? {
            last = Some(game?);
        }
        if last.as_ref().is_some_and(GameText::ends_in_comment) {
            return Err(WriteError::OpenComment);
        }
        let text = layout::after(last.as_ref().map_or("", GameText::text), text);
        let splice = encoding::splice(path, encoding, None, &text)?;
        lock.splice(splice.range, &splice.bytes)?;
        Ok(Self {
            path: path.to_owned(),
            encoding,
            number: last.map_or(1, |last| last.number() + 1),
            text: Origin::fingerprint(&splice.game),
            lock: None,
        })
    }

    /// Writes the game `text` in this place, in one step, unless another program has changed that.
    pub(crate) fn write(&mut self, text: &str) -> Result<(), WriteError> {
        ensure_readable(text)?;
        if let Some(lock) = &mut self.lock {
            lock.write(text.as_bytes())?;
            self.text = Origin::fingerprint(text.as_bytes());
            self.encoding = EncodingOption::default();
            return Ok(());
        }
        let mut lock = GuardedFile::lock(&self.path)?;
        let old = self.read_unchanged().ok_or(WriteError::Changed)?;
        let text = layout::in_place_of(&old, text);
        let splice = encoding::splice(&self.path, self.encoding, Some(&old), &text)?;
        lock.splice(splice.range, &splice.bytes)?;
        self.text = Origin::fingerprint(&splice.game);
        Ok(())
    }

    /// The same place, without the lock.
    pub(crate) fn unlocked(&self) -> Self {
        Self { path: self.path.clone(), lock: None, ..*self }
    }

    /// The path as the user gave it.
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Which game of the file it is, from 1.
    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    /// What the user said about the file's encoding.
    pub(crate) fn encoding(&self) -> EncodingOption {
        self.encoding
    }

    pub(crate) fn is_at(&self, path: &Path) -> bool {
        is_same_file(&self.path, path)
    }

    /// Whether there is a game here, and not just a reservation.
    pub(crate) fn is_written(&self) -> bool {
        self.text.length() > 0
    }

    /// Whether the place holds what was last read or written. The other games may have changed.
    pub(crate) fn is_unchanged(&self) -> bool {
        self.read_unchanged().is_some()
    }

    /// How a draft refers to the game.
    pub(crate) fn origin(&self) -> Origin {
        let path = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
        Origin { file: Some(path.to_string_lossy().into()), game: self.number, text: self.text }
    }

    fn empty(lock: GuardedFile) -> Self {
        Self {
            path: lock.path().to_owned(),
            encoding: EncodingOption::default(),
            number: 1,
            text: Fingerprint::default(),
            lock: Some(lock),
        }
    }

    fn read_unchanged(&self) -> Option<GameText> {
        let mut games = Games::open_quietly(&self.path, self.encoding).ok()?;
        let game = games.find(self.number).ok()?;
        (Origin::fingerprint(game.bytes()) == self.text).then_some(game)
    }
}

/// Whether both paths lead to one file, which need not exist if they are spelled alike.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    // Opening a named pipe to compare it would wait for its writer.
    let are_files = one.is_file() && other.is_file();
    one == other || are_files && same_file::is_same_file(one, other).unwrap_or(false)
}
