//! The files in the data folder, and reading text from any file.

mod data_file;
pub(crate) mod json;
mod score_file;

use std::io::{self, Read};

pub(crate) use data_file::{DataFile, Document};
use encoding_rs_io::DecodeReaderBytesBuilder;
pub use json::FormatError;
pub use score_file::ScoreFile;

/// UTF-8 text, or UTF-16 after a byte-order mark.
///
/// It fails with `FileTooLarge` past `max_bytes`, and with `InvalidData` on what is not such text.
pub(crate) fn read_text(reader: impl Read, max_bytes: usize) -> io::Result<String> {
    let mut bytes = Vec::new();
    let decoder = DecodeReaderBytesBuilder::new().strip_bom(true).build(reader);
    decoder.take(max_bytes as u64 + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len(), max_bytes)?;
    String::from_utf8(bytes)
        .map_err(|_| io::Error::new(io::ErrorKind::InvalidData, "it is not UTF-8 text"))
}

fn check_size(bytes: usize, max_bytes: usize) -> io::Result<()> {
    if bytes > max_bytes {
        let message = format!("the file is too large: the limit is {} MiB", max_bytes >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(())
}
