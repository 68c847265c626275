//! A data file as a running game uses it: no change waits for the lock, and none is lost.
//!
//! A change that finds the file locked is written to a *pending file* beside it, which needs no lock.
//! Every reader applies the pending files, and the next writer to get the lock merges them.

use std::fmt::Debug;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cli_support::text::read_text;
use cli_support::{AtomicFile, DataFile, Document, json};
use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const PENDING_VERSION: u64 = 1;

/// A document that is edited through values, which can be kept until the file takes them.
pub(crate) trait Editable: Document {
    /// Applying one twice must do no more than applying it once.
    type Change: Debug + Serialize + DeserializeOwned;

    fn apply(&mut self, change: &Self::Change);
}

#[derive(Serialize, Deserialize)]
struct PendingFile<Changes> {
    version: u64,
    changes: Changes,
}

#[derive(Debug)]
pub(crate) struct Store<T: Editable> {
    folder: PathBuf,
    file: DataFile<T>,
    /// The file as last read, with every change that it lacks applied.
    document: T,
    /// Changes that are in no file, because writing failed.
    unsaved: Vec<T::Change>,
    has_pending: bool,
    warnings: Vec<String>,
}

impl<T: Editable> Store<T> {
    /// A store that holds the default until it is [refreshed](Self::refresh).
    pub(crate) fn in_folder(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            file: DataFile::in_folder(folder),
            document: T::default(),
            unsaved: Vec::new(),
            has_pending: false,
            warnings: Vec::new(),
        }
    }

    pub(crate) fn get(&self) -> &T {
        &self.document
    }

    /// The document, for a change that is not to be saved and that the next reading undoes.
    pub(crate) fn get_mut(&mut self) -> &mut T {
        &mut self.document
    }

    pub(crate) fn unsaved(&self) -> &[T::Change] {
        &self.unsaved
    }

    /// Whether there are pending files for [`save`](Self::save) to merge.
    pub(crate) fn has_pending(&self) -> bool {
        self.has_pending
    }

    /// Picks up what other games have saved.
    pub(crate) fn refresh(&mut self) -> Result<()> {
        // In this order, a pending file that is merged meanwhile is seen twice and never missed.
        let (paths, pending) = read_pending::<T>(&self.folder, &mut self.warnings);
        self.document = self.file.read()?;
        pending.iter().chain(&self.unsaved).for_each(|change| self.document.apply(change));
        self.has_pending = !paths.is_empty();
        Ok(())
    }

    /// Makes `changes` together. If they cannot be saved they still show, and go with the next ones.
    pub(crate) fn change(&mut self, changes: impl IntoIterator<Item = T::Change>) -> Result<()> {
        for change in changes {
            self.document.apply(&change);
            self.unsaved.push(change);
        }
        self.save()
    }

    /// Writes whatever the file lacks.
    pub(crate) fn save(&mut self) -> Result<()> {
        if self.unsaved.is_empty() && !self.has_pending {
            return Ok(());
        }
        self.has_pending = false;
        let mut merged = Vec::new();
        let saved = self.file.try_change(Duration::ZERO, |document| {
            let (paths, pending) = read_pending::<T>(&self.folder, &mut self.warnings);
            pending.iter().chain(&self.unsaved).for_each(|change| document.apply(change));
            merged = paths;
        })?;
        if let Some(document) = saved {
            self.document = document;
            for path in merged {
                // Another game may have removed it already.
                fs::remove_file(path).ok();
            }
        } else {
            self.has_pending = true;
            self.write_pending().with_context(|| format!("Cannot save {}", T::WHAT))?;
        }
        self.unsaved.clear();
        Ok(())
    }

    /// A sentence for each damaged file met since the last call.
    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        let mut warnings = self.file.take_warnings();
        warnings.append(&mut self.warnings);
        warnings
    }

    fn write_pending(&self) -> Result<()> {
        if !self.unsaved.is_empty() {
            let (time, process) = (Timestamp::now().as_nanosecond(), process::id());
            let name = format!("{}{time:020}-{process}.json", pending_prefix::<T>());
            let text =
                json::text(&PendingFile { version: PENDING_VERSION, changes: &self.unsaved });
            AtomicFile::replace(&self.folder.join(name), text.as_bytes())?;
        }
        Ok(())
    }
}

fn pending_prefix<T: Document>() -> String {
    format!("{}.pending-", T::FILE_STEM)
}

/// The pending files that can be read, and their changes, oldest first. The others are left alone.
fn read_pending<T: Editable>(
    folder: &Path,
    warnings: &mut Vec<String>,
) -> (Vec<PathBuf>, Vec<T::Change>) {
    let read = |file: File| -> Result<Vec<T::Change>> {
        let pending: PendingFile<_> = serde_json::from_str(&read_text(file, T::MAX_BYTES)?)?;
        ensure!(pending.version == PENDING_VERSION, "it is from a newer version of the game");
        Ok(pending.changes)
    };
    let (prefix, entries) = (pending_prefix::<T>(), fs::read_dir(folder).into_iter().flatten());
    let mut paths: Vec<PathBuf> = (entries.flatten())
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    let mut changes = Vec::new();
    paths.retain(|path| {
        // One that has gone since the listing has been merged.
        let Ok(file) = File::open(path) else { return false };
        let read = read(file).map(|more| changes.extend(more));
        read.map_err(|error| warnings.push(format!("Cannot read {}: {error}", path.display())))
            .is_ok()
    });
    (paths, changes)
}
