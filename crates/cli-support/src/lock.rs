//! Keeping our own programs from writing one file at once.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// A locked file of its own, since the file that it guards is replaced at every write.
///
/// The system lets go of it when the process dies, so one that is left behind does no harm.
#[derive(Debug)]
pub struct FileLock {
    path: PathBuf,
    _held: File,
}

impl FileLock {
    /// Locks the file at `path` without waiting, or gives `None` if someone else holds it.
    ///
    /// # Errors
    ///
    /// If the file cannot be made.
    pub fn try_take(path: &Path) -> io::Result<Option<Self>> {
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(path)?;
            if is_held_elsewhere(&file.try_lock()) {
                return Ok(None);
            }
            // Its last holder may have removed it after we opened it.
            if is_named(&file, path)? {
                return Ok(Some(Self { path: path.to_owned(), _held: file }));
            }
        }
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}

/// Any other failure means that the file system has no locks, as some network ones do not. Saving
/// without a lock is then better than not saving.
pub(crate) fn is_held_elsewhere(attempt: &Result<(), TryLockError>) -> bool {
    matches!(attempt, Err(TryLockError::WouldBlock))
}

/// Whether `path` still leads to `file`.
pub(crate) fn is_named(file: &File, path: &Path) -> io::Result<bool> {
    match Handle::from_path(path) {
        Ok(named) => Ok(named == Handle::from_file(file.try_clone()?)?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(error) => Err(error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_has_one_holder_and_leaves_nothing() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("lock");
        fs::write(&path, "")?;
        let first = FileLock::try_take(&path)?;
        assert!(first.is_some() && FileLock::try_take(&path)?.is_none());
        drop(first);
        assert!(!path.exists());
        assert!(FileLock::try_take(&path)?.is_some());
        Ok(())
    }

    #[cfg(unix)]
    #[test]
    fn a_file_system_without_locks_stops_nobody() {
        assert!(!is_held_elsewhere(&Err(TryLockError::Error(rustix::io::Errno::NOLCK.into()))));
    }
}
