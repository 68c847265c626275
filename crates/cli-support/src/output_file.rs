//! Writing a command's result where the user said, and harming nothing else.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Stdout, Write};
use std::path::{Path, PathBuf};
use std::{fs, panic, thread};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;

use crate::atomic_file::AtomicFile;
use crate::fingerprint::BUFFER_BYTES;
use crate::names::{ensure_plain_name, is_standard_stream};
use crate::temporary;

/// How many files wait for the disk at once. Their waits overlap, however few cores there are.
const SYNC_THREADS: usize = 16;

/// Whether an output may take the place of a file that holds something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// No, and the user is told to choose another name.
    Never,
    /// No, and the user is told to add `--force`.
    NeedsForce,
    /// Yes, unless the file is an input.
    Always,
}

impl Overwrite {
    /// The rule of a command that has a `--force` flag.
    pub fn if_forced(is_forced: bool) -> Self {
        if is_forced { Self::Always } else { Self::NeedsForce }
    }
}

/// A buffered output that the user named; `-` is standard output.
///
/// A file appears in one step, on [`commit`](Self::commit), and never in the place of an input.
/// Dropped before that, it leaves an earlier file as it was. Every error names the output.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    overwrite: Overwrite,
    sink: Sink,
    /// A write has failed, so part of the result is missing.
    has_failed: bool,
}

#[derive(Debug)]
enum Sink {
    Stdout(BufWriter<Stdout>),
    File(AtomicFile),
}

impl OutputFile {
    /// Starts the output of a command that reads `inputs`. Call it before the work, so that a
    /// refusal wastes none.
    ///
    /// # Errors
    ///
    /// If `path` is an input, promises compression, holds something that `overwrite` protects, or
    /// cannot be written.
    pub fn create(path: &Path, inputs: &[PathBuf], overwrite: Overwrite) -> Result<Self> {
        ensure!(
            !is_an_input(path, inputs),
            "{} is also an input, so it will not be overwritten",
            name_of(path)
        );
        let sink = if is_standard_stream(path) {
            Sink::Stdout(BufWriter::with_capacity(BUFFER_BYTES, io::stdout()))
        } else {
            ensure_plain_name(path).with_context(|| cannot_write(path))?;
            Sink::File(AtomicFile::create(path).with_context(|| cannot_write(path))?)
        };
        let output = Self { path: path.to_owned(), overwrite, sink, has_failed: false };
        if output.would_replace() {
            ensure_allowed(path, overwrite)?;
        }
        Ok(output)
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Puts the whole result in place.
    ///
    /// # Errors
    ///
    /// If any of it could not be written, or a file has appeared that may not be replaced.
    pub fn commit(self) -> Result<()> {
        Self::commit_all(vec![self])
    }

    /// Commits `outputs` in order, and waits for the disk about as long as for one of them.
    ///
    /// # Errors
    ///
    /// As for [`commit`](Self::commit). If one cannot be written, all are dropped. If one cannot
    /// be put in its place, those before it stay.
    pub fn commit_all(mut outputs: Vec<Self>) -> Result<()> {
        sync_together(&mut outputs)?;
        let mut folders = BTreeSet::new();
        let renamed = outputs.into_iter().try_for_each(|output| {
            folders.extend(output.rename()?);
            Ok(())
        });
        for folder in folders {
            temporary::sync_folder(&folder);
        }
        renamed
    }

    /// Puts a result that was cut short in place, unless that would cost an earlier file. One
    /// that was cut short by a failed write is dropped, since that write has had its error.
    ///
    /// # Errors
    ///
    /// If there is an earlier file, or as for [`commit`](Self::commit).
    pub fn commit_partial(self) -> Result<()> {
        if self.has_failed {
            return Ok(());
        }
        ensure!(
            !self.would_replace(),
            "{} is left as it was, since the new result is not whole",
            self.path.display()
        );
        self.commit()
    }

    fn sync(&mut self) -> Result<()> {
        ensure!(!self.has_failed, cannot_write(&self.path));
        let synced = match &mut self.sink {
            Sink::Stdout(stdout) => stdout.flush(),
            Sink::File(file) => file.sync(),
        };
        synced.with_context(|| cannot_write(&self.path))
    }

    /// Returns the folder that is left to sync.
    fn rename(self) -> Result<Option<PathBuf>> {
        if self.would_replace() {
            ensure_allowed(&self.path, self.overwrite)?;
        }
        let Sink::File(file) = self.sink else { return Ok(None) };
        file.rename().with_context(|| cannot_write(&self.path))
    }

    /// An empty file, such as `mktemp` makes, has nothing to lose.
    fn would_replace(&self) -> bool {
        let Sink::File(file) = &self.sink else { return false };
        !file.is_direct() && fs::metadata(&self.path).is_ok_and(|old| old.len() > 0)
    }

    fn note_failure(&mut self, error: &io::Error) -> io::Error {
        self.has_failed |= error.kind() != io::ErrorKind::Interrupted;
        io::Error::new(error.kind(), format!("{}: {error}", cannot_write(&self.path)))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match &mut self.sink {
            Sink::Stdout(stdout) => stdout.write(bytes),
            Sink::File(file) => file.write(bytes),
        };
        written.map_err(|error| self.note_failure(&error))
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = match &mut self.sink {
            Sink::Stdout(stdout) => stdout.flush(),
            Sink::File(file) => file.flush(),
        };
        flushed.map_err(|error| self.note_failure(&error))
    }
}

/// This thread takes the first share, so a lone output starts no other.
fn sync_together(outputs: &mut [OutputFile]) -> Result<()> {
    let sync = |share: &mut [OutputFile]| share.iter_mut().try_for_each(OutputFile::sync);
    let mut shares = outputs.chunks_mut(outputs.len().div_ceil(SYNC_THREADS).max(1));
    let first = shares.next().unwrap_or_default();
    thread::scope(|scope| {
        let helpers: Vec<_> = shares
            .map(|share| thread::Builder::new().spawn_scoped(scope, move || sync(share)))
            .collect::<Result<_, _>>()
            .context("cannot start a thread")?;
        sync(first)?;
        helpers.into_iter().try_for_each(|helper| {
            helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
        })
    })
}

fn ensure_allowed(path: &Path, overwrite: Overwrite) -> Result<()> {
    match overwrite {
        Overwrite::Never => bail!("{} exists: choose another name", path.display()),
        Overwrite::NeedsForce => bail!("{} exists: add --force to replace it", path.display()),
        Overwrite::Always => Ok(()),
    }
}

fn is_an_input(output: &Path, inputs: &[PathBuf]) -> bool {
    let Some(output) = regular_file(output, Handle::stdout) else { return false };
    let mut inputs = inputs.iter().filter_map(|input| regular_file(input, Handle::stdin));
    inputs.any(|input| input == output)
}

/// The identity of the regular file at `path`, or behind the `standard_stream` if `path` is `-`.
fn regular_file(path: &Path, standard_stream: fn() -> io::Result<Handle>) -> Option<Handle> {
    let handle = if is_standard_stream(path) {
        standard_stream().ok()?
    } else if path.is_file() {
        Handle::from_path(path).ok()?
    } else {
        // Opening a named pipe would wait for its writer, and then take its text.
        return None;
    };
    let is_regular = handle.as_file().metadata().ok()?.is_file();
    is_regular.then_some(handle)
}

fn name_of(path: &Path) -> String {
    if is_standard_stream(path) { "standard output".to_owned() } else { path.display().to_string() }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", name_of(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn start(path: &Path, overwrite: Overwrite) -> Result<OutputFile> {
        let mut output = OutputFile::create(path, &[], overwrite)?;
        output.write_all(b"new")?;
        Ok(output)
    }

    #[test]
    fn only_force_and_a_whole_result_replace_a_file() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("out.pgn");
        fs::write(&path, "old")?;
        assert!(start(&path, Overwrite::Never).is_err());
        assert!(start(&path, Overwrite::NeedsForce).unwrap_err().to_string().contains("--force"));
        assert!(start(&path, Overwrite::Always)?.commit_partial().is_err());
        drop(start(&path, Overwrite::Always)?);
        assert_eq!(fs::read_to_string(&path)?, "old");
        assert_eq!(fs::read_dir(folder.path())?.count(), 1);

        start(&path, Overwrite::Always)?.commit()?;
        assert_eq!(fs::read_to_string(&path)?, "new");
        Ok(())
    }

    #[test]
    fn a_file_that_appears_meanwhile_stays_and_an_empty_one_does_not() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("out.pgn");
        let output = start(&path, Overwrite::NeedsForce)?;
        fs::write(&path, "theirs")?;
        assert!(output.commit().is_err());
        assert_eq!(fs::read_to_string(&path)?, "theirs");

        fs::write(&path, "")?;
        start(&path, Overwrite::NeedsForce)?.commit_partial()?;
        assert_eq!(fs::read_to_string(&path)?, "new");
        Ok(())
    }

    #[test]
    fn files_committed_together_appear_in_order_up_to_one_that_may_not() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let paths: Vec<_> = (0..40).map(|number| folder.path().join(format!("{number}"))).collect();
        let outputs = paths.iter().map(|path| start(path, Overwrite::NeedsForce));
        let outputs = outputs.collect::<Result<_>>()?;
        fs::write(&paths[35], "theirs")?;
        assert!(OutputFile::commit_all(outputs).is_err());
        for path in &paths[..35] {
            assert_eq!(fs::read_to_string(path)?, "new");
        }
        assert_eq!(fs::read_to_string(&paths[35])?, "theirs");
        assert_eq!(fs::read_dir(folder.path())?.count(), 36);
        Ok(())
    }

    #[test]
    fn an_input_under_any_name_and_a_compressed_name_are_refused() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let inputs = [folder.path().join("in.pgn")];
        fs::write(&inputs[0], "games")?;
        fs::hard_link(&inputs[0], folder.path().join("link.pgn"))?;
        for name in ["in.pgn", "link.pgn", "o.pgn.gz", "o.pgn.bz2", "o.XZ", "o.7z", "o.zst"] {
            let path = folder.path().join(name);
            assert!(OutputFile::create(&path, &inputs, Overwrite::Always).is_err(), "{name}");
        }
        Ok(())
    }
}
