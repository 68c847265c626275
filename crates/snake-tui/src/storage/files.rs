//! Reading level and replay files.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use cli_support::decode;
use cli_support::text::read_text;
use snake_core::{Level, LevelError, Replay, ReplayError, Ruleset};

/// Why a file gives no level or replay.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FileError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    /// It was read, and is not what it should be.
    #[error("{}: {fault}", path.display())]
    Faulty { path: PathBuf, fault: Fault },
}

/// What is wrong with a file's contents.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Level(#[from] LevelError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error("a duel has two snakes already, so it has no ghost")]
    DuelAsGhost,
}

/// Reads and verifies a replay; `-` is standard input.
pub(crate) fn read_replay(path: &Path) -> Result<Replay, FileError> {
    let text = open(path).and_then(|file| read_text(file, Replay::MAX_BYTES));
    let text = text.map_err(|cause| match cause.kind() {
        ErrorKind::FileTooLarge => faulty(path, ReplayError::TooLarge),
        ErrorKind::InvalidData => faulty(path, ReplayError::NotAReplay),
        _ => FileError::Unreadable { path: path.to_owned(), cause },
    })?;
    Replay::from_text(&text).map_err(|fault| faulty(path, fault))
}

/// Reads and verifies a replay that can be raced.
pub(crate) fn read_ghost(path: &Path) -> Result<Replay, FileError> {
    let replay = read_replay(path)?;
    if let Ruleset::Duel(_) = replay.ruleset() {
        return Err(faulty(path, Fault::DuelAsGhost));
    }
    Ok(replay)
}

/// Reads a level, which is named after its file unless it has a name; `-` is standard input.
pub(crate) fn read_level(path: &Path) -> Result<Level, FileError> {
    let level: Level = level_text(path)?.parse().map_err(|fault| faulty(path, fault))?;
    Ok(level.or_named(&path.file_stem().unwrap_or_default().to_string_lossy()))
}

/// Reads a level, and also faults what would not keep it from being played.
pub(crate) fn check_level(path: &Path) -> Result<Level, FileError> {
    Level::parse_strictly(&level_text(path)?).map_err(|fault| faulty(path, fault))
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

/// People write levels in any editor, so the encoding may be any. One byte past the limit is read,
/// which is enough for the level to be refused.
fn level_text(path: &Path) -> Result<String, FileError> {
    let limit = Level::MAX_BYTES as u64 + 1;
    let mut bytes = Vec::new();
    open(path)
        .and_then(|file| decode::stream(file, None).take(limit).read_to_end(&mut bytes))
        .map_err(|cause| FileError::Unreadable { path: path.to_owned(), cause })?;
    Ok(decode::text(&bytes, None).text.into_owned())
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    if cli_support::is_standard_stream(path) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path)?))
}

fn faulty(path: &Path, fault: impl Into<Fault>) -> FileError {
    FileError::Faulty { path: path.to_owned(), fault: fault.into() }
}
