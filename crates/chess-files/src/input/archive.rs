//! Reading `.gz`, `.zst` and `.zip` files as if they had been unpacked.

use std::fs::File;
use std::io::{self, BufRead, BufReader, PipeReader, Read, Seek, Write};
use std::path::Path;
use std::thread::{self, JoinHandle};

use cli_support::{Progress, decode};
use zip::ZipArchive;
use zip::read::{ZipFile, read_zipfile_from_stream_with_compressed_size};

/// Whether `path` names a file that is unpacked as it is read.
pub(crate) fn is_archive(path: &Path) -> bool {
    Archive::of(path).is_some()
}

/// A way of packing a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Archive {
    Gzip,
    Zstandard,
    Zip,
}

impl Archive {
    /// What the extension of `path` says.
    pub(super) fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "gz" => Some(Self::Gzip),
            "zst" => Some(Self::Zstandard),
            "zip" => Some(Self::Zip),
            _ => None,
        }
    }

    /// What `file` holds; of a zip file, the members with one of these `extensions`, one after
    /// another. It is unpacked on a thread of its own, and damage shows as an error after all that
    /// came before it.
    pub(super) fn unpack(
        self,
        file: File,
        extensions: &'static [&str],
        progress: Progress,
    ) -> io::Result<impl Read + use<>> {
        let (pipe, mut output) = io::pipe()?;
        let unpacker = thread::Builder::new().spawn(move || {
            let packed = |file| BufReader::with_capacity(64 << 10, progress.follow(file));
            match self {
                Self::Gzip => unpack_gzip(packed(file), &mut output),
                Self::Zstandard => unpack_zstandard(packed(file), &mut output),
                Self::Zip => unpack_zip(file, extensions, &progress, &mut output),
            }
        })?;
        Ok(Unpacked { pipe, unpacker: Some(unpacker) })
    }
}

struct Unpacked {
    pipe: PipeReader,
    unpacker: Option<JoinHandle<io::Result<()>>>,
}

impl Read for Unpacked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.pipe.read(buffer)?;
        if let Some(unpacker) = self.unpacker.take_if(|_| len == 0 && !buffer.is_empty()) {
            unpacker.join().unwrap_or_else(|_| Err(damaged("it cannot be unpacked")))?;
        }
        Ok(len)
    }
}

fn damaged(cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("the archive is cut off or damaged ({cause})"))
}

/// As [`io::copy`], with errors blamed on the archive.
fn copy(unpacked: impl Read, output: &mut impl Write) -> io::Result<()> {
    io::copy(&mut BufReader::with_capacity(64 << 10, unpacked), output).map(drop).map_err(damaged)
}

fn unpack_gzip(packed: impl BufRead, output: &mut impl Write) -> io::Result<()> {
    copy(flate2::bufread::MultiGzDecoder::new(packed), output)
}

fn unpack_zstandard(packed: impl BufRead, output: &mut impl Write) -> io::Result<()> {
    copy(zstd::Decoder::with_buffer(packed)?, output).map_err(|error| {
        // The library tells its errors apart only by their words.
        if error.to_string().contains("too much memory") {
            io::Error::other("it needs too much memory: unpack it with `zstd -d --long=31`")
        } else {
            error
        }
    })
}

fn unpack_zip(
    mut file: File,
    extensions: &[&str],
    progress: &Progress,
    output: &mut impl Write,
) -> io::Result<()> {
    let Ok(mut archive) = ZipArchive::new(BufReader::new(&file)) else {
        // The directory comes last, so a cut takes it away. Each member has its own header too.
        let size = file.metadata()?.len();
        file.rewind()?;
        let mut packed = BufReader::new(progress.follow(file));
        while let Ok(Some(member)) =
            read_zipfile_from_stream_with_compressed_size(&mut packed, size)
        {
            unpack_member(member, extensions, output)?;
        }
        return Err(damaged("its directory is missing"));
    };
    let mut is_any_wanted = false;
    for index in 0..archive.len() {
        let member = archive.by_index(index)?;
        let size = member.compressed_size();
        is_any_wanted |= unpack_member(member, extensions, output)?;
        progress.advance(size);
    }
    if is_any_wanted {
        Ok(())
    } else {
        Err(io::Error::other(format!("the archive holds no .{} file", extensions.join(" or ."))))
    }
}

/// Unpacks `member` if it is wanted, and says whether it was.
fn unpack_member(
    member: ZipFile<'_, impl Read>,
    extensions: &[&str],
    output: &mut impl Write,
) -> io::Result<bool> {
    let name = member.name()?.to_ascii_lowercase();
    // macOS adds a file of attributes for each real one.
    let is_wanted = !name.starts_with("__macosx/")
        && name.rsplit_once('.').is_some_and(|(_, extension)| extensions.contains(&extension));
    if is_wanted {
        let mut text = LineEnded { output, is_ended: true };
        copy(decode::stream(member, None), &mut text)?;
        if !text.is_ended {
            text.write_all(b"\n")?;
        }
    }
    Ok(is_wanted)
}

/// Notes whether what was written ends its last line, so that two members never share one.
struct LineEnded<W> {
    output: W,
    is_ended: bool,
}

impl<W: Write> Write for LineEnded<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let len = self.output.write(bytes)?;
        self.is_ended = bytes[..len].last().map_or(self.is_ended, |&last| last == b'\n');
        Ok(len)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
