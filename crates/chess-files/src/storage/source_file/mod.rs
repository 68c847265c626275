//! Writing one game into a PGN file, and leaving every other byte of it alone.

mod encoding;
#[cfg(test)]
mod tests;

use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chess_core::pgn::GameText;
use cli_support::{Fingerprint, GuardError, GuardedFile};

pub use self::encoding::EncodingError;
use super::drafts::Origin;
use super::readable::{Unreadable, ensure_readable};
use crate::input::encoding::EncodingOption;
use crate::input::games::Games;
use crate::input::{is_archive, is_standard_stream};

/// Why a game was not written. Its file is then as it was.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("another program has changed it; `save FILE` writes a new file")]
    Changed,
    #[error(transparent)]
    Encoding(#[from] EncodingError),
    #[error(transparent)]
    PastLimit(#[from] Unreadable),
    #[error("it is not a plain PGN file")]
    NotPlain,
    #[error("its last game has a comment that is never closed")]
    OpenComment,
    #[error("{0:#}")]
    Reading(#[from] anyhow::Error),
    #[error(transparent)]
    File(GuardError),
}

impl From<GuardError> for SaveError {
    fn from(error: GuardError) -> Self {
        if matches!(error, GuardError::Changed) { Self::Changed } else { Self::File(error) }
    }
}

impl From<io::Error> for SaveError {
    fn from(error: io::Error) -> Self {
        Self::File(error.into())
    }
}

/// A game's place in a file, and how to tell whether that file has changed.
#[derive(Clone, Debug)]
pub struct SourceFile {
    path: PathBuf,
    encoding: EncodingOption,
    number: u64,
    /// Of the game's text.
    text: Fingerprint,
    /// The file's length and time of change. Opening a game must not wait for a reading of it all.
    stamp: Option<(u64, SystemTime)>,
}

impl SourceFile {
    /// The place of `game`, just read from `path`; `None` if that is a pipe or an archive.
    pub fn of(path: &Path, game: &GameText, encoding: EncodingOption) -> Option<Self> {
        let file = Self::new(path, encoding, game.number(), game.bytes());
        (file.stamp.is_some() && is_plain_name(path)).then_some(file)
    }

    /// Writes the game `text` as a new file.
    pub fn create(path: &Path, text: &str) -> Result<Self, SaveError> {
        ensure_writable(path, text)?;
        GuardedFile::lock_new(path)?.write(text.as_bytes())?;
        Ok(Self::new(path, EncodingOption::default(), 1, text.as_bytes()))
    }

    /// Writes the game `text` after the last of a file, which need not exist.
    pub fn append(path: &Path, text: &str, given: EncodingOption) -> Result<Self, SaveError> {
        ensure_writable(path, text)?;
        if stamp_of(path).is_none_or(|(length, _)| length == 0) {
            return Self::create(path, text);
        }
        let mut file = GuardedFile::lock(path)?;
        let last = Games::open_quietly(path, given)?.try_fold(None, |_, game| game.map(Some))?;
        let old = last.as_ref().map_or("", GameText::text);
        if last.as_ref().is_some_and(GameText::ends_in_comment) {
            return Err(SaveError::OpenComment);
        }
        let line_breaks = old[old.trim_end().len()..].matches('\n').count();
        let text = with_line_ends_of(
            old,
            &["\n".repeat(2_usize.saturating_sub(line_breaks)), text.into()].concat(),
        );
        let splice = encoding::splice(path, given, None, &text)?;
        file.splice(splice.range, &splice.bytes)?;
        Ok(Self::new(path, given, last.map_or(1, |last| last.number() + 1), &splice.game))
    }

    /// Writes the game `text` in the place of this one, unless the file has changed.
    pub fn replace(&self, text: &str) -> Result<Self, SaveError> {
        // A pipe or a device was written to, and has nothing to read back.
        if self.stamp.is_none() {
            return Self::create(&self.path, text);
        }
        ensure_writable(&self.path, text)?;
        let mut file = GuardedFile::lock(&self.path)?;
        if !self.is_untouched() {
            return Err(SaveError::Changed);
        }
        let old = Games::open_quietly(&self.path, self.encoding)?.find(self.number)?;
        if Origin::fingerprint(old.bytes()) != self.text {
            return Err(SaveError::Changed);
        }
        let text = in_place_of(&old, text);
        let splice = encoding::splice(&self.path, self.encoding, Some(&old), &text)?;
        file.splice(splice.range, &splice.bytes)?;
        Ok(Self::new(&self.path, self.encoding, self.number, &splice.game))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Which game of the file it is, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// What the user said about the file's encoding.
    pub fn encoding(&self) -> EncodingOption {
        self.encoding
    }

    pub fn is_at(&self, path: &Path) -> bool {
        self.path == path || same_file::is_same_file(&self.path, path).unwrap_or(false)
    }

    /// Whether the file is as it was when the game was read or written.
    pub fn is_untouched(&self) -> bool {
        stamp_of(&self.path) == self.stamp
    }

    /// How a draft refers to the game.
    pub fn origin(&self) -> Origin {
        let path = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
        Origin { file: Some(path.to_string_lossy().into()), game: self.number, text: self.text }
    }

    fn new(path: &Path, encoding: EncodingOption, number: u64, game: &[u8]) -> Self {
        let (text, stamp) = (Origin::fingerprint(game), stamp_of(path));
        Self { path: path.to_owned(), encoding, number, text, stamp }
    }
}

fn stamp_of(path: &Path) -> Option<(u64, SystemTime)> {
    let found = fs::metadata(path).ok().filter(Metadata::is_file)?;
    Some((found.len(), found.modified().ok()?))
}

fn is_plain_name(path: &Path) -> bool {
    !is_standard_stream(path) && !is_archive(path)
}

fn ensure_writable(path: &Path, text: &str) -> Result<(), SaveError> {
    ensure_readable(text)?;
    is_plain_name(path).then_some(()).ok_or(SaveError::NotPlain)
}

/// `new` with what `old` has besides its game: its `%` lines, its line ends and the blank lines after it.
fn in_place_of(old: &GameText, new: &str) -> String {
    let lines: Vec<&str> = [new.trim_end()].into_iter().chain(old.escape_lines()).collect();
    let old = old.text();
    let blanks = &old[old.trim_end().len()..];
    let text = with_line_ends_of(old, &lines.join("\n"));
    text + &if blanks.contains(['\n', '\r']) {
        blanks.to_owned()
    } else {
        with_line_ends_of(old, "\n\n")
    }
}

fn with_line_ends_of(old: &str, new: &str) -> String {
    match old.find('\r').map(|at| old[at..].starts_with("\r\n")) {
        Some(true) => new.replace('\n', "\r\n"),
        Some(false) if !old.contains('\n') => new.replace('\n', "\r"),
        _ => new.to_owned(),
    }
}
