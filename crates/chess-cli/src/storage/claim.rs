//! The sole right to write one file.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use cli_support::AtomicFile;
use same_file::Handle;

/// Why a file cannot be claimed or written.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ClaimError {
    #[error("another chess-cli is playing into it")]
    InUse,
    #[error("it already exists; choose another name")]
    Exists,
    #[error("another program has changed it")]
    Changed,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A file that no other chess-cli will write, and that is never written over someone else's text.
#[derive(Debug)]
pub(crate) struct Claim {
    path: PathBuf,
    /// What the file held when it was last read or written.
    contents: Vec<u8>,
    /// A device or a pipe has nothing to lose, and is not locked.
    lock: Option<Lock>,
}

impl Claim {
    /// Claims `path` with what it holds.
    pub(crate) fn existing(path: &Path) -> Result<Self, ClaimError> {
        let mut claim = Self { path: path.to_owned(), contents: Vec::new(), lock: None };
        match fs::metadata(path) {
            Ok(found) if found.is_dir() => {
                return Err(io::Error::from(ErrorKind::IsADirectory).into());
            }
            Ok(found) if !found.is_file() => return Ok(claim),
            Ok(found) if found.permissions().readonly() => {
                return Err(io::Error::from(ErrorKind::PermissionDenied).into());
            }
            _ => {}
        }
        claim.lock = Some(Lock::beside(path)?);
        claim.contents = claim.read()?;
        Ok(claim)
    }

    /// Claims `path`, which must be missing or empty.
    pub(crate) fn vacant(path: &Path) -> Result<Self, ClaimError> {
        if fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0) {
            return Err(ClaimError::Exists);
        }
        // Someone may have filled it before the lock was ours.
        Some(Self::existing(path)?).filter(|claim| !claim.is_written()).ok_or(ClaimError::Exists)
    }

    /// Claims the first vacant file of `game.pgn`, `game-2.pgn`, `game-3.pgn` and so on.
    pub(crate) fn first_vacant(path: &Path) -> Result<Self, ClaimError> {
        let (mut candidate, mut number) = (path.to_owned(), 1);
        loop {
            match Self::vacant(&candidate) {
                Err(ClaimError::InUse | ClaimError::Exists) => number += 1,
                outcome => return outcome,
            }
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}.pgn"));
            candidate.set_file_name(name);
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the file holds anything.
    pub(crate) fn is_written(&self) -> bool {
        !self.contents.is_empty()
    }

    /// Whether the file holds exactly `contents`.
    pub(crate) fn holds(&self, contents: &[u8]) -> bool {
        self.contents == contents
    }

    /// Replaces the file all at once. Empty `contents` remove it.
    pub(crate) fn write(&mut self, contents: &[u8]) -> Result<(), ClaimError> {
        let found = self.read()?;
        if !found.is_empty() && found != self.contents {
            return Err(ClaimError::Changed);
        }
        if found != contents {
            if contents.is_empty() {
                fs::remove_file(fs::canonicalize(&self.path)?)?;
            } else {
                AtomicFile::replace(&self.path, contents)?;
            }
        }
        contents.clone_into(&mut self.contents);
        Ok(())
    }

    fn read(&self) -> io::Result<Vec<u8>> {
        match self.lock.as_ref().map(|_| fs::read(&self.path)) {
            Some(Err(error)) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            Some(outcome) => outcome,
            None => Ok(Vec::new()),
        }
    }
}

/// A locked, hidden file beside the one that it guards, which is itself replaced at every write.
///
/// The system lets go of it when the process dies, so one that is left behind does no harm.
#[derive(Debug)]
struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    fn beside(guarded: &Path) -> Result<Self, ClaimError> {
        let guarded = fs::canonicalize(guarded).unwrap_or_else(|_| guarded.to_owned());
        let mut name = OsString::from(".");
        name.extend([guarded.file_name().unwrap_or_default(), ".lock".as_ref()]);
        let path = guarded.with_file_name(name);
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            file.try_lock().map_err(|error| match error {
                TryLockError::WouldBlock => ClaimError::InUse,
                TryLockError::Error(error) => error.into(),
            })?;
            // Its last holder may have removed it after we opened it.
            let held = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|named| named == held) {
                return Ok(Self { path, _held: held });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}
