//! Writing to a pipe or device from a program that must stay able to quit.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

/// How long a pipe may go without a reader, or without being read.
const PATIENCE: Duration = Duration::from_millis(500);

/// A pipe or device that fails where an ordinary one would wait for ever. A program that catches
/// Ctrl-C in order to save would otherwise never get to act on it.
#[derive(Debug)]
pub(crate) struct Stream(File);

impl Stream {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::custom_flags(
            &mut options,
            rustix::fs::OFlags::NONBLOCK.bits() as i32,
        );
        options.write(true);
        patiently(|| options.open(path)).map(Self)
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        patiently(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Whether `path` is a pipe, a device or the like.
pub(crate) fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let start = Instant::now();
    loop {
        match attempt() {
            Err(error) if lacks_reader(&error) => {
                if start.elapsed() > PATIENCE {
                    return Err(io::Error::new(ErrorKind::TimedOut, "nothing is reading from it"));
                }
                thread::sleep(Duration::from_millis(5));
            }
            outcome => return outcome,
        }
    }
}

fn lacks_reader(error: &io::Error) -> bool {
    #[cfg(unix)]
    if rustix::io::Errno::from_io_error(error) == Some(rustix::io::Errno::NXIO) {
        return true;
    }
    error.kind() == ErrorKind::WouldBlock
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use rustix::fs::{CWD, Mode, mkfifoat};

    use super::*;

    #[test]
    fn a_pipe_that_nobody_opens_or_reads_is_given_up() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("pipe");
        mkfifoat(CWD, &path, Mode::RWXU)?;
        assert_eq!(Stream::open(&path).unwrap_err().to_string(), "nothing is reading from it");

        let _idle_reader = File::options().read(true).write(true).open(&path)?;
        let error = Stream::open(&path)?.write_all(&vec![0; 1 << 22]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TimedOut);
        Ok(())
    }
}
