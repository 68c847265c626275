//! A user's file, which is never written over someone else's changes.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::atomic_file::{AtomicFile, is_written_directly, link_target};
use crate::fingerprint::{BUFFER_BYTES, Fingerprint, Fingerprinting};
use crate::folders::hidden_beside;
use crate::lock::FileLock;
use crate::names::ensure_plain_name;

/// Why a file cannot be guarded or written. It is then as it was.
#[derive(Debug, thiserror::Error)]
pub enum GuardError {
    /// Another of our programs holds its lock.
    #[error("another chess-cli is playing into it")]
    InUse,
    /// A new file was wanted, and this one holds something.
    #[error("it already exists; choose another name")]
    Exists,
    /// It no longer holds what was read or written.
    #[error("another program has changed it")]
    Changed,
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A locked file that remembers what it held, and is replaced in one step unless that has changed.
///
/// It keeps only a [`Fingerprint`], so a file of any size costs no memory. Guard a file first and read
/// it second: a change in between then counts as a change.
#[derive(Debug)]
pub struct GuardedFile {
    path: PathBuf,
    known: Fingerprint,
    _lock: FileLock,
}

impl GuardedFile {
    /// Notes what `path` holds, and keeps our other programs from writing it until this is dropped.
    ///
    /// # Errors
    ///
    /// [`GuardError::InUse`], or if it is a pipe or a device, has a compressed file's name, or
    /// cannot be both read and written.
    pub fn lock(path: &Path) -> Result<Self, GuardError> {
        let lock = lock_beside(path)?;
        // What would fail at the first save is refused now, before there is anything to lose.
        drop(AtomicFile::create(path)?);
        Ok(Self { path: path.to_owned(), known: Fingerprint::of_file(path)?, _lock: lock })
    }

    /// Locks `path`, which must be missing or empty.
    ///
    /// # Errors
    ///
    /// [`GuardError::Exists`], or as for [`lock`](Self::lock).
    pub fn lock_new(path: &Path) -> Result<Self, GuardError> {
        if fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0) {
            return Err(GuardError::Exists);
        }
        let file = Self::lock(path)?;
        // Someone may have filled it before the lock was ours.
        if file.known.length() > 0 {
            return Err(GuardError::Exists);
        }
        Ok(file)
    }

    /// Locks the first new file of `game.pgn`, `game-2.pgn`, `game-3.pgn` and so on.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written to.
    pub fn lock_first_new(path: &Path) -> Result<Self, GuardError> {
        let mut candidate = path.to_owned();
        let mut number = 1;
        loop {
            match Self::lock_new(&candidate) {
                Err(GuardError::InUse | GuardError::Exists) => number += 1,
                outcome => return outcome,
            }
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}"));
            if let Some(extension) = path.extension() {
                name.extend([".".as_ref(), extension]);
            }
            candidate.set_file_name(name);
        }
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces all of the file. One that has been removed or emptied has nothing to lose, and is
    /// written again.
    ///
    /// # Errors
    ///
    /// [`GuardError::Changed`], or if it cannot be written.
    pub fn write(&mut self, contents: &[u8]) -> Result<(), GuardError> {
        let found = Fingerprint::of_file(&self.path)?;
        let wanted = Fingerprint::of(contents);
        if found.length() > 0 && found != self.known {
            return Err(GuardError::Changed);
        }
        if found != wanted || fs::read(&self.path).ok().as_deref() != Some(contents) {
            let mut new = AtomicFile::create(&self.path)?;
            new.write_all(contents)?;
            new.commit_if(|| self.ensure_holds(found))?;
        }
        self.known = wanted;
        Ok(())
    }

    /// Replaces the bytes in `range`, and keeps every other byte. Its memory use is constant.
    ///
    /// # Errors
    ///
    /// As for [`write`](Self::write), or if `range` is not within the file.
    pub fn splice(&mut self, range: Range<u64>, replacement: &[u8]) -> Result<(), GuardError> {
        if range.start > range.end || range.end > self.known.length() {
            let fault = "that part of it cannot be rewritten";
            return Err(io::Error::new(ErrorKind::InvalidInput, fault).into());
        }
        let mut old = match File::open(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Err(GuardError::Changed),
            outcome => BufReader::with_capacity(BUFFER_BYTES, outcome?),
        };
        let mut new = Fingerprinting::new(AtomicFile::create(&self.path)?);
        io::copy(&mut old.by_ref().take(range.start), &mut new)?;
        new.write_all(replacement)?;
        old.seek(SeekFrom::Start(range.end))?;
        io::copy(&mut old, &mut new)?;
        let written = new.fingerprint();
        new.output.commit_if(|| self.ensure_holds(self.known))?;
        self.known = written;
        Ok(())
    }

    fn ensure_holds(&self, expected: Fingerprint) -> Result<(), GuardError> {
        if Fingerprint::of_file(&self.path)? != expected {
            return Err(GuardError::Changed);
        }
        Ok(())
    }
}

fn lock_beside(path: &Path) -> Result<FileLock, GuardError> {
    ensure_plain_name(path)?;
    if is_written_directly(path) {
        let fault = if path.is_dir() { "it is a folder" } else { "it is not a regular file" };
        return Err(io::Error::new(ErrorKind::InvalidInput, fault).into());
    }
    let lock = FileLock::try_take(&hidden_beside(&link_target(path), "lock"))?;
    lock.ok_or(GuardError::InUse)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_splice_keeps_the_rest_unless_another_program_came_first() -> Result<(), GuardError> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("games");
        fs::write(&path, "one two three")?;
        let mut file = GuardedFile::lock(&path)?;
        file.splice(4..7, b"2")?;
        file.splice(11..11, b" four")?;
        assert_eq!(fs::read_to_string(&path)?, "one 2 three four");
        assert_eq!(file.known, Fingerprint::of(b"one 2 three four"));
        assert!(file.splice(10..17, b"").is_err());

        fs::write(&path, "one 2 three FOUR")?;
        assert!(matches!(file.splice(0..3, b"1"), Err(GuardError::Changed)));
        assert!(matches!(file.write(b"1"), Err(GuardError::Changed)));
        assert_eq!(fs::read_to_string(&path)?, "one 2 three FOUR");
        drop(file);
        assert_eq!(fs::read_dir(folder.path())?.count(), 1);
        Ok(())
    }

    #[cfg(unix)]
    #[test]
    fn a_compressed_name_and_a_device_are_refused() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let refusal = |path: &Path| GuardedFile::lock_new(path).unwrap_err().to_string();
        assert!(refusal(&folder.path().join("game.pgn.gz")).contains("would not be compressed"));
        assert_eq!(refusal(Path::new("/dev/null")), "it is not a regular file");
        assert_eq!(fs::read_dir(folder.path())?.count(), 0);
        Ok(())
    }

    #[test]
    fn a_locked_file_is_nobody_elses_until_it_is_dropped() -> Result<(), GuardError> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("game.pgn");
        let mut player = GuardedFile::lock_new(&path)?;
        assert_eq!(GuardedFile::lock_first_new(&path)?.path(), folder.path().join("game-2.pgn"));
        player.write(b"1. e4")?;
        assert!(matches!(GuardedFile::lock_new(&path), Err(GuardError::Exists)));

        assert!(matches!(GuardedFile::lock(&path), Err(GuardError::InUse)));
        drop(player);
        GuardedFile::lock(&path)?.write(b"1. d4")
    }
}
