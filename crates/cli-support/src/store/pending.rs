//! Pending files: changes that wait beside a data file, because it was locked or is large.

use std::fs::{self, File};
use std::path::Path;
use std::process;
use std::time::SystemTime;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::document::Document;
use crate::atomic_file::AtomicFile;
use crate::json;
use crate::text::{check_size, read_text};

const VERSION: u64 = 1;

/// One pending file.
pub(super) struct Pending<T: Document> {
    pub(super) name: String,
    changes: Vec<T::Change>,
}

impl<T: Document> Pending<T> {
    pub(super) fn apply_to(&self, document: &mut T) {
        for change in &self.changes {
            document.apply(change);
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Fields<Changes> {
    version: u64,
    changes: Changes,
}

/// Writes `changes` under a name of their own, which takes no lock, and returns that name.
pub(super) fn write<T: Document>(folder: &Path, changes: &[T::Change]) -> Result<String> {
    let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
    let name = format!("{}{time:020}-{}.json", prefix::<T>(), process::id());
    let text = json::text(&Fields { version: VERSION, changes });
    check_size(text.len(), T::MAX_BYTES)?;
    AtomicFile::replace(&folder.join(&name), text.as_bytes())?;
    Ok(name)
}

/// The pending files, oldest first. One that cannot be read is left alone, with a warning.
pub(super) fn read_all<T: Document>(folder: &Path, warnings: &mut Vec<String>) -> Vec<Pending<T>> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    let prefix = prefix::<T>();
    let mut names: Vec<String> = entries
        .flatten()
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|name| name.starts_with(&prefix))
        .collect();
    names.sort();

    let mut pending = Vec::new();
    for name in names {
        let path = folder.join(&name);
        // One that has gone since the listing has been merged.
        let Ok(file) = File::open(&path) else { continue };
        match read::<T>(file) {
            Ok(changes) => pending.push(Pending { name, changes }),
            Err(error) => warnings.push(format!("Cannot read {}: {error}", path.display())),
        }
    }
    pending
}

fn read<T: Document>(file: File) -> Result<Vec<T::Change>> {
    let text = read_text(file, T::MAX_BYTES)?;
    let fields: Fields<_> = serde_json::from_str(&text)?;
    ensure!(fields.version == VERSION, "it is from a newer version of the game");
    Ok(fields.changes)
}

fn prefix<T: Document>() -> String {
    format!("{}.pending-", T::FILE_STEM)
}
