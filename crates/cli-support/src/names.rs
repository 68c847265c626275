//! What a file's name says.

use std::io::{self, ErrorKind};
use std::path::Path;

/// The extensions of compressed files and archives, whether or not we can read them.
const PACKED_EXTENSIONS: [&str; 22] = [
    "7z", "br", "bz", "bz2", "bzip2", "gz", "gzip", "lz", "lz4", "lzma", "lzo", "rar", "tar",
    "tbz", "tbz2", "tgz", "txz", "xz", "z", "zip", "zst", "zstd",
];

/// Whether `path` is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Refuses a name that promises compression. We write plain text, which under such a name every
/// reader would call damaged.
///
/// # Errors
///
/// If `path` ends in `.gz`, `.bz2`, `.zip` or the like. The message does not repeat the path.
pub fn ensure_plain_name(path: &Path) -> io::Result<()> {
    let extension = path.extension().unwrap_or_default();
    if PACKED_EXTENSIONS.iter().any(|packed| extension.eq_ignore_ascii_case(packed)) {
        let message = format!("it would not be compressed: leave out .{}", extension.display());
        return Err(io::Error::new(ErrorKind::InvalidInput, message));
    }
    Ok(())
}
