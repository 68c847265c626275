//! A folder of PGN files that are named by their time, as saved games and drafts are.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chess_core::pgn::GameText;
use chess_study::filter::Header;

/// The length of a file, and when it was last written.
pub(crate) type Stamp = (u64, SystemTime);

pub(crate) fn stamp(path: &Path) -> Option<Stamp> {
    let file = fs::metadata(path).ok()?;
    Some((file.len(), file.modified().ok()?))
}

/// Creates `folder` if need be, and returns a name in it for a file that is started now.
pub(crate) fn new_path_in(folder: &Path) -> io::Result<PathBuf> {
    cli_support::create_private_folder(folder)?;
    let name = jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S.pgn").to_string();
    Ok(folder.join(name))
}

/// When `game` began, in seconds after midnight: by its tags, or else by such a name of its file.
pub(crate) fn start_time(game: &GameText, path: &Path) -> Option<u32> {
    if let Some(time) = Header::of(game).time() {
        return Some(time);
    }
    let figures = path.file_stem()?.to_str()?.split('-').nth(3)?;
    let time: u32 = figures.parse().ok().filter(|_| figures.len() == 6)?;
    Some(time / 10_000 * 3600 + time / 100 % 100 * 60 + time % 100)
}

/// The paths in `folder` that end in `.pgn`; none if it cannot be read.
pub(crate) fn pgn_files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let paths = entries.map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "pgn"))
}

/// Those of `paths` that are files, once each, with when they were last written.
pub(crate) fn latest_first(paths: impl Iterator<Item = PathBuf>) -> Vec<(SystemTime, PathBuf)> {
    let with_time = |path: PathBuf| {
        let metadata = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
        Some((metadata.modified().ok()?, path))
    };
    let mut files: Vec<_> = paths.filter_map(with_time).collect();
    files.sort();
    files.dedup();
    files.reverse();
    files
}
