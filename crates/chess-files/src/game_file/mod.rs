//! Writing one game into a PGN file, and leaving every other byte of it alone.

mod encoding;
mod layout;
#[cfg(test)]
mod tests;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use chess_core::pgn::GameText;
use cli_support::{Fingerprint, GuardError, GuardedFile, is_standard_stream};

pub use self::encoding::EncodingError;
use crate::drafts::Origin;
use crate::input::encoding::EncodingOption;
use crate::input::games::Games;
use crate::readable::{Unreadable, ensure_readable};

/// How long to wait for a file that our other programs lock only while they write it.
const LOCK_TIMEOUT: Duration = Duration::from_secs(30);
const LOCK_RETRY_INTERVAL: Duration = Duration::from_millis(5);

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
    /// Our other programs add games to the file and remove them, as in the library. So its lock
    /// is waited for, and the game is followed to wherever its text has moved.
    is_shared: bool,
}

impl GameFile {
    /// The place of `game`, which has just been read from `path`.
    pub(crate) fn of(path: &Path, game: &GameText, encoding: EncodingOption) -> Self {
        Self { encoding, ..Self::at(path, game.number(), Origin::fingerprint(game.bytes())) }
    }

    /// The place of game `number` of `path`, whose text has this fingerprint.
    pub(crate) fn at(path: &Path, number: u64, text: Fingerprint) -> Self {
        let encoding = EncodingOption::default();
        Self { path: path.to_owned(), encoding, number, text, lock: None, is_shared: false }
    }

    /// The same place, in a file that our other programs may add games to and remove them from.
    pub(crate) fn shared_if(self, is_shared: bool) -> Self {
        Self { is_shared, ..self }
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
        Self::append_locked(GuardedFile::lock(path)?, text, encoding)
    }

    /// Writes the readable games `text` after the last of a shared file, which need not exist.
    pub(crate) fn append_shared(path: &Path, text: &str) -> Result<(), WriteError> {
        let mut lock = lock_when_free(path)?;
        if !path.exists() {
            return Ok(lock.write(text.as_bytes())?);
        }
        Self::append_locked(lock, text, EncodingOption::default()).map(drop)
    }

    /// Lets `change` give a new, readable text for any games of a shared file, and writes them all in
    /// one step. Every other byte stays.
    pub(crate) fn rewrite_shared(
        path: &Path,
        mut change: impl FnMut(&GameText) -> Option<String>,
    ) -> Result<(), WriteError> {
        let mut lock = lock_when_free(path)?;
        let games = Games::open_quietly(path, EncodingOption::default())?;
        let is_plain = games.is_plain();
        let mut changes = Vec::new();
        for game in games {
            let game = game?;
            changes.extend(change(&game).map(|text| (game, text)));
        }
        if !is_plain {
            // From the last to the first, so that the offsets of the others hold.
            for (old, text) in changes.iter().rev() {
                let text = layout::in_place_of(old, text);
                let splice = encoding::splice(path, EncodingOption::default(), Some(old), &text)?;
                lock.splice(splice.range, &splice.bytes)?;
            }
        } else if !changes.is_empty() {
            lock.write(&replace_games(&fs::read(path)?, &changes)?)?;
        }
        Ok(())
    }

    fn append_locked(
        mut lock: GuardedFile,
        text: &str,
        encoding: EncodingOption,
    ) -> Result<Self, WriteError> {
        let path = &lock.path().to_owned();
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
        let number = last.map_or(1, |last| last.number() + 1);
        Ok(Self { encoding, ..Self::at(path, number, Origin::fingerprint(&splice.game)) })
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
        let mut lock = self.lock_briefly()?;
        let old = self.read_unchanged().ok_or(WriteError::Changed)?;
        let text = layout::in_place_of(&old, text);
        let splice = encoding::splice(&self.path, self.encoding, Some(&old), &text)?;
        lock.splice(splice.range, &splice.bytes)?;
        self.number = old.number();
        self.text = Origin::fingerprint(&splice.game);
        Ok(())
    }

    /// Takes the game out of its file, and removes the file if that leaves nothing in it.
    pub(crate) fn remove(self) -> Result<(), WriteError> {
        let mut lock = self.lock_briefly()?;
        let old = self.read_unchanged().ok_or(WriteError::Changed)?;
        if old.range() == (0..fs::metadata(&self.path)?.len()) {
            return Ok(fs::remove_file(&self.path)?);
        }
        let splice = encoding::splice(&self.path, self.encoding, Some(&old), "")?;
        Ok(lock.splice(splice.range, &splice.bytes)?)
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
        let place = Self::at(lock.path(), 1, Fingerprint::default());
        Self { lock: Some(lock), ..place }
    }

    fn lock_briefly(&self) -> Result<GuardedFile, GuardError> {
        if self.is_shared { lock_when_free(&self.path) } else { GuardedFile::lock(&self.path) }
    }

    /// The game, if the place still holds what was last read or written.
    pub(crate) fn read_unchanged(&self) -> Option<GameText> {
        let mut games = Games::open_quietly(&self.path, self.encoding).ok()?;
        let is_own = |game: &GameText| Origin::fingerprint(game.bytes()) == self.text;
        if self.is_shared {
            return games.map_while(Result::ok).find(is_own);
        }
        games.find(self.number).ok().filter(is_own)
    }
}

/// `contents` with a new text for some of its games, which are in the order of the file.
fn replace_games(contents: &[u8], changes: &[(GameText, String)]) -> Result<Vec<u8>, WriteError> {
    let mut replaced = Vec::with_capacity(contents.len());
    let mut copied = 0;
    for (old, text) in changes {
        let before = contents.get(copied..old.range().start as usize);
        replaced.extend(before.ok_or(WriteError::Changed)?);
        replaced.extend(layout::in_place_of(old, text).as_bytes());
        copied = old.range().end as usize;
    }
    replaced.extend(contents.get(copied..).ok_or(WriteError::Changed)?);
    Ok(replaced)
}

/// Locks a file that our other programs hold only for a moment.
pub(crate) fn lock_when_free(path: &Path) -> Result<GuardedFile, GuardError> {
    let deadline = Instant::now() + LOCK_TIMEOUT;
    while Instant::now() < deadline {
        match GuardedFile::lock(path) {
            Err(GuardError::InUse) => thread::sleep(LOCK_RETRY_INTERVAL),
            outcome => return outcome,
        }
    }
    Err(io::Error::new(io::ErrorKind::TimedOut, "another chess-cli keeps it locked").into())
}

/// Whether both paths lead to one file, which need not exist if they are spelled alike.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    // Opening a named pipe to compare it would wait for its writer.
    let are_files = one.is_file() && other.is_file();
    one == other || are_files && same_file::is_same_file(one, other).unwrap_or(false)
}
