//! Opening a file, or standard input, as text.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use terminal_session::text::printable;

use crate::progress::Progress;

/// An open input. A byte-order mark is gone from `text`, and UTF-16 has become UTF-8; all other
/// bytes are as they were.
pub(crate) struct Input {
    pub(crate) text: Box<dyn Read + Send>,
    /// What to call it in a message; safe to print.
    pub(crate) name: String,
    /// Follows the reading by itself.
    pub(crate) progress: Progress,
    /// Someone is typing it.
    pub(crate) is_terminal: bool,
}

impl Input {
    /// Opens `path`, where `-` is standard input.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        if is_standard_stream(path) {
            return Ok(Self::new(io::stdin(), "<stdin>", None));
        }
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        let size = file.metadata().ok().filter(std::fs::Metadata::is_file).map(|file| file.len());
        Ok(Self::new(file, &path.to_string_lossy(), size))
    }

    fn new(source: impl Read + IsTerminal + Send + 'static, name: &str, size: Option<u64>) -> Self {
        let is_terminal = source.is_terminal();
        let progress = if is_terminal { Progress::never() } else { Progress::of_bytes(size) };
        let text = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(progress.follow(source));
        Self { text: Box::new(text), name: printable(name).into_owned(), progress, is_terminal }
    }
}

/// Whether `path` is `-`.
pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}
