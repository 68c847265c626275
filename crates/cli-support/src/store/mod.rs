//! Data that several running programs share: no change waits for another program, and none is lost.
//!
//! To save, a store locks the file, reads it afresh, applies its changes and replaces it in one step.
//! If the file is locked, the changes go to a *pending file* beside it, which needs no lock. Every
//! reader applies the pending files, and the next writer to get the lock merges and removes them. It
//! notes their names in the data file, so that none counts twice if it is killed in between.
//!
//! A large file would make each change slow, so its changes go to pending files too, and are merged
//! together. Nor is a file parsed again while its bytes stay the same.

mod data_file;
mod document;
mod pending;
mod sources;
#[cfg(test)]
mod tests;

use std::mem;
use std::path::Path;

use anyhow::Result;

use self::data_file::DataFile;
pub use self::document::{Document, FormatError};

/// A [`Document`] and its file. The default store has no file, and keeps its changes in memory.
#[derive(Debug)]
pub struct Store<T: Document> {
    file: Option<DataFile<T>>,
    /// The file as last read, with every change that it lacks applied.
    document: T,
    /// Changes that are in no file, because writing failed.
    unsaved: Vec<T::Change>,
}

impl<T: Document> Default for Store<T> {
    fn default() -> Self {
        Self { file: None, document: T::default(), unsaved: Vec::new() }
    }
}

impl<T: Document> Store<T> {
    /// The store in `folder`, which need not exist until something is saved. It holds the default
    /// until it is [refreshed](Self::refresh).
    pub fn in_folder(folder: &Path) -> Self {
        Self { file: Some(DataFile::in_folder(folder)), ..Self::default() }
    }

    /// The store in `folder`, read without changing anything there. It is for whoever cannot be sure
    /// to pass a warning on, since a file must not be set aside unless the user is told.
    ///
    /// # Errors
    ///
    /// As for [`refresh`](Self::refresh), or if the file is damaged.
    pub fn peek(folder: &Path) -> Result<Self> {
        let mut file = DataFile::in_folder(folder);
        let document = file.peek()?;
        Ok(Self { file: Some(file), document, unsaved: Vec::new() })
    }

    /// Lets go of the file. Later changes are made in memory alone.
    pub fn detach(&mut self) {
        self.file = None;
    }

    /// The document, with every change made so far.
    pub fn get(&self) -> &T {
        &self.document
    }

    /// The document, for a change that is not to be saved, and that a later reading may undo.
    pub fn get_mut(&mut self) -> &mut T {
        &mut self.document
    }

    /// The changes that could not be written.
    pub fn unsaved(&self) -> &[T::Change] {
        &self.unsaved
    }

    /// Picks up what other programs have saved. A damaged file is set aside, with a
    /// [warning](Self::take_warnings).
    ///
    /// # Errors
    ///
    /// If the file is unreadable, too large or from a newer version. The message is a sentence.
    pub fn refresh(&mut self) -> Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        file.refresh(&mut self.document, &self.unsaved)
    }

    /// Makes `changes` and puts them on the disk together. If the file was large when it was last
    /// read, they wait in a pending file for [`save`](Self::save), or for a hundred more.
    ///
    /// # Errors
    ///
    /// As for [`save`](Self::save). The changes still show, and go with the next ones.
    pub fn change(&mut self, changes: impl IntoIterator<Item = T::Change>) -> Result<()> {
        for change in changes {
            self.document.apply(&change);
            self.unsaved.push(change);
        }
        match &mut self.file {
            Some(file) if file.is_slow_to_rewrite() => {
                file.defer(&self.unsaved)?;
                self.unsaved.clear();
                Ok(())
            }
            _ => self.save(),
        }
    }

    /// Writes whatever the file lacks, and merges the pending files into it.
    ///
    /// # Errors
    ///
    /// As for [`refresh`](Self::refresh), or if the file cannot be written. It is then as it was.
    pub fn save(&mut self) -> Result<()> {
        if let Some(file) = &mut self.file
            && (file.has_pending || !self.unsaved.is_empty())
            && let Some(saved) = file.save(&self.unsaved)?
        {
            self.document = saved;
        }
        self.unsaved.clear();
        Ok(())
    }

    /// A sentence for each damaged file met since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.file.as_mut().map(|file| mem::take(&mut file.warnings)).unwrap_or_default()
    }
}
