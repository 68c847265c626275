//! Reading level and replay files.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use cli_support::text::read_text;
use snake_core::{Level, Replay};

/// Why a file gives no level or replay.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FileError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    /// It was read, and is not what it should be.
    #[error("{}: {fault}", path.display())]
    Faulty { path: PathBuf, fault: String },
}

/// Reads and verifies a replay; `-` is standard input.
pub(crate) fn read_replay(path: &Path) -> Result<Replay, FileError> {
    let text = read(path, Replay::MAX_BYTES, "a Snake replay")?;
    Replay::from_text(&text).map_err(|fault| faulty(path, &fault))
}

/// Reads a level, which is named after its file unless it has a name; `-` is standard input.
pub(crate) fn read_level(path: &Path) -> Result<Level, FileError> {
    let text = read(path, Level::MAX_BYTES, "a Snake level")?;
    let level: Level = text.parse().map_err(|fault| faulty(path, &fault))?;
    Ok(level.or_named(&path.file_stem().unwrap_or_default().to_string_lossy()))
}

/// The files in `folder` that are not hidden, in order.
pub(crate) fn list(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    let mut paths: Vec<PathBuf> = entries
        .flatten()
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        .map(|entry| entry.path())
        .filter(|path| path.is_file())
        .collect();
    paths.sort();
    paths
}

fn read(path: &Path, max_bytes: usize, kind: &str) -> Result<String, FileError> {
    let text = if cli_support::is_standard_stream(path) {
        read_text(io::stdin(), max_bytes)
    } else {
        File::open(path).and_then(|file| read_text(file, max_bytes))
    };
    text.map_err(|cause| match cause.kind() {
        ErrorKind::FileTooLarge => faulty(
            path,
            &format!("the file is too large: {kind} has at most {} MiB", max_bytes >> 20),
        ),
        ErrorKind::InvalidData => faulty(path, &format!("this is not {kind}: {cause}")),
        _ => FileError::Unreadable { path: path.to_owned(), cause },
    })
}

fn faulty(path: &Path, fault: &impl ToString) -> FileError {
    FileError::Faulty { path: path.to_owned(), fault: fault.to_string() }
}
