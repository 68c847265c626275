//! The file that is written first, and then renamed over the real one.
//!
//! It is called `.NAME.partial-1`, or `-2` and so on while others are writing the same file, and its
//! writer keeps it locked. So one that can be locked was left by a killed writer, and the next writer
//! removes it. On Linux it has no name at all until it is complete, and a kill rarely leaves one.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::folders::{folder_of, hidden_beside};
use crate::lock::{is_held_elsewhere, is_named};

/// How many names are always checked for leftovers. Listing the folder could take far longer.
const NAMES_CHECKED: usize = 16;

/// A file that is removed when dropped, unless it has taken its target's place.
#[derive(Debug)]
pub(crate) struct Temporary {
    pub(crate) file: File,
    name: Option<PathBuf>,
    target: PathBuf,
}

impl Temporary {
    /// An empty file beside `target`, with the permissions and owner that `target` has.
    pub(crate) fn beside(target: &Path) -> io::Result<Self> {
        remove_leftovers(target);
        let old = fs::metadata(target).ok();
        let options = options_like(old.as_ref());
        let temporary = match unnamed::create(folder_of(target), options.clone()) {
            Some(file) => Self { file, name: None, target: target.to_owned() },
            None => Self::named(target, options)?,
        };
        if let Some(old) = old {
            // Only some users may give a file away, and only some file systems have permissions.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                fchown(&temporary.file, None, Some(old.gid())).ok();
                fchown(&temporary.file, Some(old.uid()), None).ok();
            }
            temporary.file.set_permissions(old.permissions()).ok();
        }
        Ok(temporary)
    }

    /// Takes the target's place.
    pub(crate) fn rename(mut self) -> io::Result<()> {
        let name = match self.name.take() {
            Some(name) => name,
            None => first_free_name(&self.target, |name| unnamed::link(&self.file, name))?.1,
        };
        fs::rename(&name, &self.target).inspect_err(|_| self.name = Some(name))?;
        // This only hurries the new name to the disk, and some file systems refuse. The file has
        // been replaced either way, and an error would tell the caller that it has not.
        File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }

    fn named(target: &Path, mut options: OpenOptions) -> io::Result<Self> {
        options.create_new(true);
        let (file, name) = first_free_name(target, |name| {
            let file = options.open(name)?;
            // Until it is locked, another writer may take it for a leftover.
            let is_ours = !is_held_elsewhere(&file.try_lock()) && is_named(&file, name)?;
            is_ours.then_some(file).ok_or(ErrorKind::AlreadyExists.into())
        })?;
        Ok(Self { file, name: Some(name), target: target.to_owned() })
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        if let Some(name) = &self.name {
            fs::remove_file(name).ok();
        }
    }
}

/// A private file's replacement is private from its first moment.
#[cfg_attr(not(unix), expect(unused_variables))]
fn options_like(old: Option<&Metadata>) -> OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    if let Some(old) = old {
        use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
        options.mode(old.mode() & 0o777);
    }
    options.write(true);
    options
}

fn names(target: &Path) -> impl Iterator<Item = PathBuf> {
    (1..u16::MAX).map(|number| hidden_beside(target, &format!("partial-{number}")))
}

fn first_free_name<T>(
    target: &Path,
    create: impl Fn(&Path) -> io::Result<T>,
) -> io::Result<(T, PathBuf)> {
    for name in names(target) {
        match create(&name) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            outcome => return Ok((outcome?, name)),
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}

/// Where there are no locks a leftover cannot be told from a file in use, and stays.
fn remove_leftovers(target: &Path) {
    let is_file = |name: &PathBuf| name.symlink_metadata().is_ok_and(|found| found.is_file());
    for name in names(target).take(NAMES_CHECKED).filter(is_file) {
        if let Ok(file) = File::options().write(true).open(&name)
            && file.try_lock().is_ok()
            && is_named(&file, &name).unwrap_or(false)
        {
            fs::remove_file(name).ok();
        }
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::{File, OpenOptions};
    use std::io;
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::OpenOptionsExt;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, OFlags, linkat};

    /// A locked file with no name, if this file system has such files and `/proc` can name them.
    pub(super) fn create(folder: &Path, mut options: OpenOptions) -> Option<File> {
        let file = options.custom_flags(OFlags::TMPFILE.bits() as i32).open(folder).ok()?;
        file.try_lock().ok();
        descriptor_path(&file).exists().then_some(file)
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, descriptor_path(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn descriptor_path(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::fs::{File, OpenOptions};
    use std::io;
    use std::path::Path;

    pub(super) fn create(_folder: &Path, _options: OpenOptions) -> Option<File> {
        None
    }

    pub(super) fn link(_file: &File, _name: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn leftovers_go_but_a_writer_at_work_and_a_users_file_stay() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let path = |name| folder.path().join(name);
        let mut at_work = Temporary::named(&path("game"), options_like(None))?;
        at_work.file.write_all(b"slow")?;
        for name in [".game.partial-2", ".game.partial-5", ".game.backup"] {
            fs::write(path(name), "left")?;
        }

        let mut next = Temporary::beside(&path("game"))?;
        next.file.write_all(b"quick")?;
        next.rename()?;
        assert_eq!(fs::read_to_string(path("game"))?, "quick");
        at_work.rename()?;
        assert_eq!(fs::read_to_string(path("game"))?, "slow");

        drop(Temporary::named(&path("game"), options_like(None))?);
        assert!(path(".game.backup").exists());
        assert_eq!(fs::read_dir(folder.path())?.count(), 2);
        Ok(())
    }

    #[cfg(unix)]
    #[test]
    fn permissions_are_kept_and_the_longest_name_works() -> io::Result<()> {
        use std::os::unix::fs::PermissionsExt;

        let folder = tempfile::tempdir()?;
        let path = folder.path().join("n".repeat(255));
        File::create(&path)?.set_permissions(PermissionsExt::from_mode(0o662))?;
        Temporary::beside(&path)?.rename()?;
        assert_eq!(path.metadata()?.permissions().mode() & 0o777, 0o662);
        Ok(())
    }
}
