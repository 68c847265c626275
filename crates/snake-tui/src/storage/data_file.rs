//! A file that several running games share, and that none of them may spoil.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{mem, thread};

use anyhow::{Result, anyhow, bail};
use cli_support::AtomicFile;

use super::{FormatError, check_size, read_text};

/// A save holds the lock for milliseconds. One that holds it this long has been stopped, and
/// waiting on would freeze this game too.
const LOCK_PATIENCE: Duration = Duration::from_secs(10);

/// The contents of a [`DataFile`]. The default is what a missing file holds.
pub(crate) trait Document: Default {
    /// A plural noun, for the file's name and for messages.
    const WHAT: &str;
    const MAX_BYTES: usize;

    fn parse(text: &str) -> Result<Self, FormatError>;
    fn to_text(&self) -> String;
}

/// Nothing that cannot be read is ever overwritten: a damaged file is set aside under a new name,
/// and any other makes both reading and changing fail.
#[derive(Debug)]
pub(crate) struct DataFile<T> {
    folder: PathBuf,
    /// A message for each file set aside.
    warnings: Vec<String>,
    document: PhantomData<T>,
}

impl<T: Document> DataFile<T> {
    pub(crate) fn in_folder(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), warnings: Vec::new(), document: PhantomData }
    }

    /// Needs no lock unless the file is damaged, since writers replace it whole.
    pub(crate) fn read(&mut self) -> Result<T> {
        let document = self.parse().and_then(|parsed| match parsed {
            Ok(document) => Ok(document),
            Err(_) => self.lock().and_then(|_lock| self.read_locked()),
        });
        document.map_err(|error| self.describe("read", &error))
    }

    /// Locks the file, reads it afresh, applies `change`, and writes it all at once.
    pub(crate) fn change(&mut self, change: impl FnOnce(&mut T)) -> Result<T> {
        self.try_change(change).map_err(|error| self.describe("save", &error))
    }

    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        mem::take(&mut self.warnings)
    }

    fn try_change(&mut self, change: impl FnOnce(&mut T)) -> Result<T> {
        let _lock = self.lock()?;
        let mut document = self.read_locked()?;
        change(&mut document);
        let text = document.to_text();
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
            Ok(text) => Ok(T::parse(&text)),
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

    /// The lock is on a file of its own, because each save replaces the real one.
    fn lock(&self) -> Result<File> {
        fs::create_dir_all(&self.folder)?;
        let file = File::options().create(true).append(true).read(true).open(self.path("lock"))?;
        let start = Instant::now();
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(TryLockError::Error(error)) => return Err(error.into()),
                Err(TryLockError::WouldBlock) if start.elapsed() > LOCK_PATIENCE => {
                    bail!("another game keeps the file locked")
                }
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(5)),
            }
        }
    }

    fn path(&self, extension: &str) -> PathBuf {
        self.folder.join(format!("snake-{}.{extension}", T::WHAT))
    }

    /// The path comes last, since a screen may have room for only the start.
    fn describe(&self, action: &str, error: &anyhow::Error) -> anyhow::Error {
        anyhow!("Cannot {action} {}: {error:#}, in {}", T::WHAT, self.path("json").display())
    }
}
