//! Writing a file without ever leaving half of it.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::iter;
use std::path::{self, Path, PathBuf};

use tempfile::NamedTempFile;

use crate::fingerprint::BUFFER_BYTES;
use crate::folders::folder_of;
use crate::temporary;

/// A buffered output file that takes the place of the old one only on [`commit`](Self::commit).
///
/// Dropped without that, it leaves the old file untouched and no temporary file. What a kill leaves
/// is removed by the next writer. A symbolic link is followed, not replaced. A pipe or device cannot
/// be replaced, so it is written directly, and waited for as a shell would.
#[derive(Debug)]
pub struct AtomicFile(BufWriter<Target>);

#[derive(Debug)]
enum Target {
    Replacement { temporary: NamedTempFile, path: PathBuf },
    Direct(File),
}

impl AtomicFile {
    /// Starts writing to `path`.
    ///
    /// # Errors
    ///
    /// If `path` is a folder, if it or its folder may not be written to, or if a new file in its
    /// place could not have the same owner.
    pub fn create(path: &Path) -> io::Result<Self> {
        if path.to_string_lossy().ends_with(path::is_separator) {
            return Err(io::Error::new(io::ErrorKind::IsADirectory, "that names a folder"));
        }
        #[cfg(unix)]
        survive_file_size_limit();
        let target = if is_written_directly(path) {
            // `/dev/stdout` leads to the very file that the shell may be appending to.
            Target::Direct(File::options().append(true).open(path)?)
        } else if fs::metadata(path).is_ok_and(|old| old.permissions().readonly()) {
            // Root may write any file, but its owner meant this one to stay.
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        } else {
            let path = link_target(path);
            Target::Replacement { temporary: temporary::create_beside(&path)?, path }
        };
        Ok(Self(BufWriter::with_capacity(BUFFER_BYTES, target)))
    }

    /// Replaces the file at `path` with `contents`, all at once.
    ///
    /// # Errors
    ///
    /// As for [`create`](Self::create) and [`commit`](Self::commit).
    pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
        let mut file = Self::create(path)?;
        file.write_all(contents)?;
        file.commit()
    }

    /// Puts what was written on the disk, and then in the old file's place.
    ///
    /// # Errors
    ///
    /// If that fails, as on a full disk. The old file is then as it was.
    pub fn commit(self) -> io::Result<()> {
        self.commit_if(|| Ok(()))
    }

    /// Commits unless `check` fails. It runs at the last moment, after the slow wait for the disk.
    pub(crate) fn commit_if<E: From<io::Error>>(
        mut self,
        check: impl FnOnce() -> Result<(), E>,
    ) -> Result<(), E> {
        self.sync()?;
        if !self.is_direct() {
            check()?;
        }
        if let Some(folder) = self.rename()? {
            temporary::sync_folder(&folder);
        }
        Ok(())
    }

    /// The first step of a commit: waits until what was written is on the disk.
    pub(crate) fn sync(&mut self) -> io::Result<()> {
        self.0.flush()?;
        match self.0.get_ref() {
            Target::Replacement { temporary, .. } => temporary.as_file().sync_all(),
            Target::Direct(_) => Ok(()),
        }
    }

    /// The second step: takes the old file's place, and returns the folder that is left to sync.
    pub(crate) fn rename(self) -> io::Result<Option<PathBuf>> {
        let target = self.0.into_inner().map_err(io::Error::from)?;
        let Target::Replacement { temporary, path } = target else { return Ok(None) };
        temporary::rename(temporary, &path)?;
        Ok(Some(folder_of(&path).to_owned()))
    }

    /// Whether this is a pipe or the like, so that a commit replaces nothing.
    pub(crate) fn is_direct(&self) -> bool {
        matches!(self.0.get_ref(), Target::Direct(_))
    }
}

/// Whether `path` is something that cannot be replaced: a pipe, a device or an open descriptor.
pub(crate) fn is_written_directly(path: &Path) -> bool {
    let Ok(found) = fs::metadata(path) else { return false };
    !found.is_file() || link_chain(path).any(|step| is_descriptor(&step))
}

/// Where the links from `path` end. Unlike `fs::canonicalize`, this also reaches a file that does not
/// exist yet.
pub(crate) fn link_target(path: &Path) -> PathBuf {
    link_chain(path).last().unwrap_or_default()
}

/// `path`, and each path that its links lead to. No system follows more links than this does.
fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    iter::successors(Some(path.to_owned()), |link| {
        Some(link.parent()?.join(fs::read_link(link).ok()?))
    })
    .take(64)
}

/// Once its signal is caught, a limit on file size fails the write and does not kill the process.
#[cfg(unix)]
fn survive_file_size_limit() {
    use std::sync::{Arc, Once};

    use signal_hook::consts::SIGXFSZ;

    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(|| drop(signal_hook::flag::register(SIGXFSZ, Arc::default())));
}

fn is_descriptor(path: &Path) -> bool {
    let Ok(descriptors) = fs::canonicalize("/dev/fd") else { return false };
    folder_of(path).canonicalize().is_ok_and(|folder| folder == descriptors)
}

impl Write for AtomicFile {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Replacement { temporary, .. } => temporary.as_file().write(bytes),
            Self::Direct(file) => file.write(bytes),
        }
    }

    /// Neither kind of file has a buffer of its own.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stays_until_the_commit() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("data");
        fs::write(&path, "old")?;

        let mut abandoned = AtomicFile::create(&path)?;
        abandoned.write_all(b"half")?;
        abandoned.flush()?;
        drop(abandoned);
        assert_eq!(fs::read_to_string(&path)?, "old");
        assert_eq!(fs::read_dir(folder.path())?.count(), 1);

        AtomicFile::replace(&path, b"new")?;
        assert_eq!(fs::read_to_string(&path)?, "new");
        assert!(AtomicFile::create(folder.path()).is_err());
        Ok(())
    }

    #[cfg(unix)]
    #[test]
    fn links_are_followed_even_to_a_missing_file() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let link = folder.path().join("link");
        let circle = folder.path().join("circle");
        std::os::unix::fs::symlink("real", &link)?;
        for contents in ["first", "second"] {
            AtomicFile::replace(&link, contents.as_bytes())?;
            assert_eq!(fs::read_to_string(folder.path().join("real"))?, contents);
            assert!(link.is_symlink());
        }
        std::os::unix::fs::symlink("circle", &circle)?;
        assert!(AtomicFile::create(&circle).is_err());
        Ok(())
    }

    #[cfg(unix)]
    #[test]
    fn a_pipe_is_written_through() -> io::Result<()> {
        use std::os::fd::AsRawFd;

        let (reader, writer) = io::pipe()?;
        AtomicFile::replace(Path::new(&format!("/dev/fd/{}", writer.as_raw_fd())), b"through")?;
        drop(writer);
        assert_eq!(io::read_to_string(reader)?, "through");
        Ok(())
    }
}
