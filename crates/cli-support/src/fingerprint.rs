//! Telling whether a file has changed, without keeping a copy.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

/// Large enough that copying a file is not slowed by system calls.
pub(crate) const BUFFER_BYTES: usize = 1 << 16;

/// The length and CRC-32 of some bytes. It is the same in every release, so it may be stored.
///
/// A file's time would not do: it changes with a mere `touch`, and is too coarse for quick edits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fingerprint {
    length: u64,
    crc32: u32,
}

impl Fingerprint {
    /// The fingerprint of `bytes`.
    pub fn of(bytes: &[u8]) -> Self {
        Self { length: bytes.len() as u64, crc32: crc32fast::hash(bytes) }
    }

    /// How many bytes there were.
    pub fn length(self) -> u64 {
        self.length
    }

    /// Their CRC-32.
    pub fn crc32(self) -> u32 {
        self.crc32
    }

    /// A missing file counts as empty. So does a pipe or device, which reading would disturb.
    pub(crate) fn of_file(path: &Path) -> io::Result<Self> {
        let mut file = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            Ok(found) if !found.is_file() && !found.is_dir() => return Ok(Self::default()),
            _ => BufReader::with_capacity(BUFFER_BYTES, File::open(path)?),
        };
        let mut reading = Fingerprinting::new(io::sink());
        io::copy(&mut file, &mut reading)?;
        Ok(reading.fingerprint())
    }
}

/// Takes the fingerprint of what passes through it to `output`.
pub(crate) struct Fingerprinting<W> {
    pub(crate) output: W,
    length: u64,
    crc32: crc32fast::Hasher,
}

impl<W> Fingerprinting<W> {
    pub(crate) fn new(output: W) -> Self {
        Self { output, length: 0, crc32: crc32fast::Hasher::new() }
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        Fingerprint { length: self.length, crc32: self.crc32.clone().finalize() }
    }
}

impl<W: Write> Write for Fingerprinting<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.output.write(bytes)?;
        self.length += written as u64;
        self.crc32.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
