//! A file that several running programs share, and that none of them may spoil.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{mem, thread};

use anyhow::{Result, anyhow};

use crate::lock::FileLock;
use crate::text::{check_size, read_text};
use crate::{AtomicFile, Document, FormatError, create_private_folder};

/// A save holds the lock for milliseconds. One that holds it this long has been stopped, and
/// waiting on would freeze this program too.
const LOCK_PATIENCE: Duration = Duration::from_secs(10);

/// The file that holds a [`Document`].
///
/// Nothing that cannot be read is ever overwritten: a damaged file is set aside under a new name,
/// and any other makes both reading and changing fail.
#[derive(Debug)]
pub struct DataFile<T> {
    folder: PathBuf,
    /// A message for each file set aside.
    warnings: Vec<String>,
    document: PhantomData<T>,
}

impl<T: Document> DataFile<T> {
    /// The document's file in `folder`. Neither need exist until something is saved.
    pub fn in_folder(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), warnings: Vec::new(), document: PhantomData }
    }

    /// What the file holds. It never waits, since writers replace the file whole.
    ///
    /// # Errors
    ///
    /// If the file is unreadable, too large or from a newer version. The message is a sentence.
    pub fn read(&mut self) -> Result<T> {
        let document = self.parse().and_then(|parsed| match parsed {
            Ok(document) => Ok(document),
            // Whoever holds the lock is about to set the file aside.
            Err(FormatError::Damaged(_)) => {
                self.lock(Duration::ZERO)?.map_or(Ok(T::default()), |_lock| self.read_locked())
            }
            Err(newer) => Err(newer.into()),
        });
        document.map_err(|error| self.describe("read", &error))
    }

    /// Locks the file, reads it afresh, applies `change`, and writes it all at once. Returns what
    /// the file now holds.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read), or if the file cannot be written. It is then as it was.
    pub fn change(&mut self, change: impl FnOnce(&mut T)) -> Result<T> {
        self.try_change(LOCK_PATIENCE, change)?
            .ok_or_else(|| self.describe("save", &anyhow!("another game keeps the file locked")))
    }

    /// As [`change`](Self::change), but gives `None`, having changed nothing, if another program
    /// holds the lock for longer than `patience`.
    ///
    /// # Errors
    ///
    /// As for [`change`](Self::change).
    pub fn try_change(
        &mut self,
        patience: Duration,
        change: impl FnOnce(&mut T),
    ) -> Result<Option<T>> {
        let changed = match self.lock(patience) {
            Ok(lock) => lock.map(|_lock| self.change_locked(change)).transpose(),
            Err(error) => Err(error.into()),
        };
        changed.map_err(|error| self.describe("save", &error))
    }

    /// A sentence for each damaged file that was set aside since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        mem::take(&mut self.warnings)
    }

    fn change_locked(&mut self, change: impl FnOnce(&mut T)) -> Result<T> {
        let mut document = self.read_locked()?;
        change(&mut document);
        let text = document.to_json();
        check_size(text.len(), T::MAX_BYTES)?;
        AtomicFile::replace(&self.path("json"), text.as_bytes())?;
        Ok(document)
    }

    fn read_locked(&mut self) -> Result<T> {
        match self.parse()? {
            Ok(document) => Ok(document),
            Err(FormatError::Damaged(reason)) => {
                self.set_aside(&reason)?;
                Ok(T::default())
            }
            Err(newer) => Err(newer.into()),
        }
    }

    /// The outer error is about the file, and the inner one about what it holds.
    fn parse(&self) -> Result<Result<T, FormatError>> {
        match File::open(self.path("json")).and_then(|file| read_text(file, T::MAX_BYTES)) {
            Ok(text) => Ok(T::from_json(&text)),
            Err(error) => match error.kind() {
                ErrorKind::NotFound => Ok(Ok(T::default())),
                ErrorKind::InvalidData => Ok(Err(FormatError::Damaged(error.to_string()))),
                _ => Err(error.into()),
            },
        }
    }

    fn set_aside(&mut self, reason: &str) -> io::Result<()> {
        let mut names = (1..u32::MAX).map(|number| self.path(&format!("damaged-{number}.json")));
        let kept = names.find(|path| !path.exists()).ok_or(ErrorKind::AlreadyExists)?;
        fs::rename(self.path("json"), &kept)?;
        self.warnings.push(format!(
            "The {} file was damaged, and is set aside as {} in {} ({reason})",
            T::WHAT,
            kept.file_name().unwrap_or_default().display(),
            self.folder.display(),
        ));
        Ok(())
    }

    fn lock(&self, patience: Duration) -> io::Result<Option<FileLock>> {
        create_private_folder(&self.folder)?;
        let start = Instant::now();
        loop {
            match FileLock::try_take(&self.path("lock"))? {
                None if start.elapsed() < patience => thread::sleep(Duration::from_millis(5)),
                outcome => return Ok(outcome),
            }
        }
    }

    fn path(&self, extension: &str) -> PathBuf {
        self.folder.join(format!("{}.{extension}", T::FILE_STEM))
    }

    /// The path comes last, since a screen may have room for only the start.
    fn describe(&self, action: &str, error: &anyhow::Error) -> anyhow::Error {
        anyhow!("Cannot {action} {}: {error:#}, in {}", T::WHAT, self.path("json").display())
    }
}

#[cfg(test)]
mod tests {
    use serde::{Deserialize, Serialize};

    use super::*;

    #[derive(Debug, Default, Serialize, Deserialize)]
    struct Tally {
        wins: u32,
    }

    impl Document for Tally {
        const FILE_STEM: &str = "tally";
        const WHAT: &str = "wins";
        const VERSION: u64 = 2;

        fn from_version(version: u64, json: &str) -> Result<Self, FormatError> {
            #[derive(Deserialize)]
            struct First {
                won: u32,
            }

            Ok(match version {
                1 => Self { wins: serde_json::from_str::<First>(json)?.won },
                _ => serde_json::from_str(json)?,
            })
        }

        fn fields(&self) -> impl Serialize {
            self
        }
    }

    fn win(folder: &Path) -> Result<Tally> {
        DataFile::in_folder(folder).change(|tally: &mut Tally| tally.wins += 1)
    }

    #[test]
    fn an_older_version_is_migrated_and_a_newer_one_is_left() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("tally.json");
        fs::write(&path, r#"{"version": 1, "won": 4}"#)?;
        win(folder.path())?;
        assert_eq!(fs::read_to_string(&path)?, "{\n  \"version\": 2,\n  \"wins\": 5\n}\n");

        fs::write(&path, r#"{"version": 3}"#)?;
        assert!(win(folder.path()).unwrap_err().to_string().contains("newer version"));
        assert_eq!(fs::read_to_string(&path)?, r#"{"version": 3}"#);
        Ok(())
    }

    #[test]
    fn a_busy_file_is_neither_waited_for_nor_touched() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let mut file = DataFile::<Tally>::in_folder(folder.path());
        fs::write(file.path("json"), "damaged")?;
        let lock = FileLock::try_take(&file.path("lock"))?;
        assert_eq!(file.read()?.wins, 0);
        assert!(file.try_change(Duration::ZERO, |tally| tally.wins = 1)?.is_none());
        assert_eq!(fs::read_to_string(file.path("json"))?, "damaged");

        drop(lock);
        assert!(file.try_change(Duration::ZERO, |tally| tally.wins = 1)?.is_some());
        assert_eq!(fs::read_to_string(file.path("damaged-1.json"))?, "damaged");
        Ok(())
    }

    #[test]
    fn changes_made_together_all_count() -> Result<()> {
        let folder = tempfile::tempdir()?;
        thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| win(folder.path()).unwrap());
            }
        });
        assert_eq!(DataFile::<Tally>::in_folder(folder.path()).read()?.wins, 8);
        assert_eq!(fs::read_dir(folder.path())?.count(), 1);
        Ok(())
    }
}
