//! The file that is written first, and then renamed over the real one.
//!
//! Its writer keeps it locked. So one that can be locked was left by a killed program, and the next
//! program to write in that folder removes it.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use crate::access::copy_access;
use crate::folders::folder_of;
use crate::lock::{is_held_elsewhere, is_named};

const PREFIX: &str = ".linked-games-partial-";

/// Every folder in which this program has made a temporary file.
static FOLDERS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Set by the signal handler itself, before the thread that cleans up has woken.
static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Makes Ctrl-C and SIGTERM remove this program's unfinished files before they end it. It is for a
/// command that may write a large output, and that does not catch those signals itself.
pub fn clean_up_on_interrupt() {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGINT, SIGTERM};
        use signal_hook::iterator::Signals;

        // If this fails, the files are left for the next run to remove.
        let Ok(mut signals) = Signals::new([SIGINT, SIGTERM]) else { return };
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED)).ok();
        }
        std::thread::spawn(move || {
            let Some(signal) = signals.forever().next() else { return };
            let folders = used_folders();
            for folder in folders.iter() {
                for path in files_starting_with(&own_prefix(), folder) {
                    fs::remove_file(path).ok();
                }
            }
            signal_hook::low_level::emulate_default_handler(signal).ok();
        });
    }
}

/// An empty file beside `target`, open to the same users as `target` if that exists.
pub(crate) fn create_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = folder_of(target);
    // A folder is listed once a run, since a run may write thousands of files into it.
    if used_folders().insert(folder.to_owned()) {
        remove_leftovers(folder);
    }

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
    let temporary = tempfile::Builder::new().prefix(&own_prefix()).make_in(folder, |path| {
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

/// Puts `temporary` in the place of `target`. [`sync_folder`] should follow.
pub(crate) fn rename(temporary: NamedTempFile, target: &Path) -> io::Result<()> {
    // Ctrl-C also ends the program that feeds our input, so a part of it can look like the whole.
    if INTERRUPTED.load(Ordering::SeqCst) {
        return Err(ErrorKind::Interrupted.into());
    }
    temporary.persist(target)?;
    Ok(())
}

/// Hurries the new names in `folder` to the disk. Some file systems refuse, but the files have been
/// replaced either way, and an error would tell the caller that they have not.
pub(crate) fn sync_folder(folder: &Path) {
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
}

/// Where there are no locks a leftover cannot be told from a file in use, and stays.
fn remove_leftovers(folder: &Path) {
    for path in files_starting_with(PREFIX, folder) {
        if let Ok(file) = File::options().write(true).open(&path)
            && file.try_lock().is_ok()
        {
            fs::remove_file(path).ok();
        }
    }
}

fn files_starting_with(prefix: &str, folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    entries
        .flatten()
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix))
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()))
        .map(|entry| entry.path())
        .collect()
}

fn own_prefix() -> String {
    format!("{PREFIX}{}-", process::id())
}

fn used_folders() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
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
