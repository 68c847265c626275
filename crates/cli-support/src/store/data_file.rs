//! A data file on the disk, with its lock and its pending files.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use super::document::{Document, FormatError, Header, to_json};
use super::pending::{self, Pending};
use super::sources::Sources;
use crate::atomic_file::AtomicFile;
use crate::folders::create_private_folder;
use crate::lock::FileLock;
use crate::text::{check_size, read_text};

/// Nothing that cannot be read is ever overwritten: a damaged file is set aside under a new name,
/// and any other makes both reading and saving fail.
#[derive(Debug)]
pub(super) struct DataFile<T> {
    folder: PathBuf,
    /// Whether there were pending files at the last read or save.
    pub(super) has_pending: bool,
    pub(super) warnings: Vec<String>,
    /// What the store's document was made from, unless the file was missing or damaged.
    sources: Option<Sources>,
    document: PhantomData<T>,
}

/// What a data file holds.
#[derive(Default)]
struct Contents<T> {
    document: T,
    /// `None` if there was no file to take the document from.
    sources: Option<Sources>,
}

impl<T: Document> DataFile<T> {
    pub(super) fn in_folder(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            has_pending: false,
            warnings: Vec::new(),
            sources: None,
            document: PhantomData,
        }
    }

    /// Brings `document` up to date with the files. It holds the `unsaved` changes, before and after.
    /// This needs no lock, since writers replace files whole.
    pub(super) fn refresh(&mut self, document: &mut T, unsaved: &[T::Change]) -> Result<()> {
        // In this order, a pending file that is merged meanwhile is never missed.
        let pending = pending::read_all(&self.folder, &mut self.warnings);
        let path = self.path("json");
        if let Some(sources) = &mut self.sources
            && sources.are_current(&path, &pending)
        {
            sources.apply_new(&pending, document);
        } else {
            let contents = self.read_unlocked().map_err(|error| self.describe("read", &error))?;
            let contents = contents.with(&pending);
            self.sources = contents.sources;
            *document = contents.document;
            for change in unsaved {
                document.apply(change);
            }
        }
        self.has_pending = !pending.is_empty();
        Ok(())
    }

    /// The document that the files hold. A damaged file stays where it is.
    pub(super) fn peek(&mut self) -> Result<T> {
        let pending = pending::read_all(&self.folder, &mut self.warnings);
        let error = match self.parse() {
            Ok(Ok(contents)) => return Ok(contents.with(&pending).document),
            Ok(Err(FormatError::Damaged(reason))) => bail!(
                "The {} file is damaged: mend or remove {}.json in {} ({reason})",
                T::WHAT,
                T::FILE_STEM,
                self.folder.display(),
            ),
            Ok(Err(newer)) => newer.into(),
            Err(unreadable) => unreadable.into(),
        };
        Err(self.describe("read", &error))
    }

    /// Whether changes are to go to a pending file for now, because the data file is large.
    pub(super) fn is_slow_to_rewrite(&self) -> bool {
        self.sources.as_ref().is_some_and(Sources::favour_pending_file)
    }

    /// Puts `changes`, which the store's document holds, in a pending file.
    pub(super) fn defer(&mut self, changes: &[T::Change]) -> Result<()> {
        self.write_pending(changes).map_err(|error| self.describe("save", &error))
    }

    /// Puts `changes` on the disk. Returns the document as saved, or `None` if another program holds
    /// the lock, so that they went to a pending file.
    pub(super) fn save(&mut self, changes: &[T::Change]) -> Result<Option<T>> {
        self.merge_or_defer(changes).map_err(|error| {
            let error = self.describe("save", &error);
            // The file may have been set aside just before, and a caller that fails reads no warning.
            self.warnings.iter().fold(error, |error, warning| anyhow!("{error}. {warning}"))
        })
    }

    fn merge_or_defer(&mut self, changes: &[T::Change]) -> Result<Option<T>> {
        if let Some(_lock) = self.try_lock()? {
            return self.merge(changes).map(Some);
        }
        self.write_pending(changes)?;
        Ok(None)
    }

    fn write_pending(&mut self, changes: &[T::Change]) -> Result<()> {
        if changes.is_empty() {
            return Ok(());
        }
        let name = pending::write::<T>(&self.folder, changes)?;
        if let Some(sources) = &mut self.sources {
            sources.add_pending(name);
        }
        self.has_pending = true;
        Ok(())
    }

    /// The caller holds the lock.
    fn merge(&mut self, changes: &[T::Change]) -> Result<T> {
        let pending = pending::read_all(&self.folder, &mut self.warnings);
        let mut document = self.read_locked()?.with(&pending).document;
        for change in changes {
            document.apply(change);
        }
        let merged: Vec<String> = pending.into_iter().map(|file| file.name).collect();
        let text = to_json(&document, &merged);
        check_size(text.len(), T::MAX_BYTES)?;
        AtomicFile::replace(&self.path("json"), text.as_bytes())?;
        for name in &merged {
            // One that stays is known by its name, and does not count again.
            fs::remove_file(self.folder.join(name)).ok();
        }
        self.has_pending = false;
        self.sources = Some(Sources::new(&text, merged));
        Ok(document)
    }

    fn read_unlocked(&mut self) -> Result<Contents<T>> {
        match self.parse()? {
            Ok(contents) => Ok(contents),
            Err(FormatError::Damaged(_)) => match self.try_lock()? {
                Some(_lock) => self.read_locked(),
                // Whoever holds the lock is about to set the file aside.
                None => Ok(Contents::default()),
            },
            Err(newer) => Err(newer.into()),
        }
    }

    fn read_locked(&mut self) -> Result<Contents<T>> {
        match self.parse()? {
            Ok(contents) => Ok(contents),
            Err(FormatError::Damaged(reason)) => {
                self.set_aside(&reason)?;
                Ok(Contents::default())
            }
            Err(newer) => Err(newer.into()),
        }
    }

    /// The outer error is about the file, and the inner one about what it holds.
    fn parse(&self) -> io::Result<Result<Contents<T>, FormatError>> {
        match File::open(self.path("json")).and_then(|file| read_text(file, T::MAX_BYTES)) {
            Ok(text) => Ok(Contents::from_json(&text)),
            Err(error) => match error.kind() {
                ErrorKind::NotFound => Ok(Ok(Contents::default())),
                ErrorKind::InvalidData => Ok(Err(FormatError::Damaged(error.to_string()))),
                _ => Err(error),
            },
        }
    }

    fn set_aside(&mut self, reason: &str) -> io::Result<()> {
        let mut names = (1..u32::MAX).map(|number| self.path(&format!("damaged-{number}.json")));
        let kept = names.find(|path| !path.exists()).ok_or(ErrorKind::AlreadyExists)?;
        fs::rename(self.path("json"), &kept)?;
        self.warnings.push(format!(
            "The {} file was damaged, and is set aside as {} in {} ({reason}). \
             A new one starts empty. To go back, mend the old one and give it its name again",
            T::WHAT,
            kept.file_name().unwrap_or_default().display(),
            self.folder.display(),
        ));
        Ok(())
    }

    fn try_lock(&self) -> io::Result<Option<FileLock>> {
        create_private_folder(&self.folder)?;
        FileLock::try_take(&self.path("lock"))
    }

    fn path(&self, extension: &str) -> PathBuf {
        self.folder.join(format!("{}.{extension}", T::FILE_STEM))
    }

    /// The path comes last, since a screen may have room for only the start.
    fn describe(&self, action: &str, error: &anyhow::Error) -> anyhow::Error {
        anyhow!("Cannot {action} {}: {error:#}, in {}", T::WHAT, self.path("json").display())
    }
}

impl<T: Document> Contents<T> {
    fn from_json(json: &str) -> Result<Self, FormatError> {
        let header = Header::read::<T>(json)?;
        let document = T::from_version(header.version, json)?;
        Ok(Self { document, sources: Some(Sources::new(json, header.merged)) })
    }

    /// The same, with the changes of those `pending` files that it lacks.
    fn with(mut self, pending: &[Pending<T>]) -> Self {
        match &mut self.sources {
            Some(sources) => sources.apply_new(pending, &mut self.document),
            None => pending.iter().for_each(|file| file.apply_to(&mut self.document)),
        }
        self
    }
}
