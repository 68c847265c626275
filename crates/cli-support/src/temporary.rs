//! The file that is written first, and then renamed over the real one.
//!
//! Its writer keeps it locked. So one that can be locked was left by a killed program, and the next
//! program to write in that folder removes it.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::NamedTempFile;

use crate::access::copy_access;
use crate::folders::folder_of;
use crate::lock::{is_held_elsewhere, is_named};

const PREFIX: &str = ".linked-games-partial-";

/// An empty file beside `target`, open to the same users as `target` if that exists.
pub(crate) fn create_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = folder_of(target);
    remove_leftovers(folder);

    // A rename would not ask whether we may write the file itself, so this does.
    let old = match File::options().write(true).open(target) {
        Ok(old) => Some(old),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    if old.is_some() {
        // Nobody else may open it before it has the old file's permissions.
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let temporary = tempfile::Builder::new().prefix(PREFIX).make_in(folder, |path| {
        let file = options.open(path)?;
        // Until it is locked, another program may take it for a leftover. Then we try a new name.
        if is_held_elsewhere(&file.try_lock()) || !is_named(&file, path)? {
            return Err(ErrorKind::AlreadyExists.into());
        }
        Ok(file)
    })?;
    if let Some(old) = old {
        copy_access(&old, temporary.as_file())?;
    }
    Ok(temporary)
}

/// A folder is listed once a run, since a run may write thousands of files into it. Where there are
/// no locks a leftover cannot be told from a file in use, and stays.
fn remove_leftovers(folder: &Path) {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !CLEARED.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        return;
    }
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.flatten() {
        if entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::options().write(true).open(entry.path())
            && file.try_lock().is_ok()
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leftovers_go_but_a_file_in_use_and_a_users_file_stay() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let leftover = folder.path().join(format!("{PREFIX}killed"));
        let in_use = folder.path().join(format!("{PREFIX}in-use"));
        let backup = folder.path().join(".game.partial");
        fs::write(&leftover, "half")?;
        fs::write(&backup, "mine")?;
        let writer = File::create(&in_use)?;
        writer.lock()?;

        let temporary = create_beside(&folder.path().join("another name"))?;
        assert!(!leftover.exists());
        assert!(in_use.exists() && backup.exists());
        assert!(is_held_elsewhere(&File::open(temporary.path())?.try_lock()));
        Ok(())
    }
}
