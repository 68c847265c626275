//! Opening a file, or standard input, as text.

pub(crate) mod games;
pub(crate) mod pipeline;

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result};
use cli_support::Progress;
use cli_support::text::printable;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// An open input.
pub(crate) struct Input {
    /// Its bytes, after [`decode`].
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
        let text = decode(progress.follow(source));
        Self { text: Box::new(text), name: printable(name).into_owned(), progress, is_terminal }
    }
}

/// `source` without its byte-order mark, and in UTF-8 if that mark says UTF-16.
pub(crate) fn decode(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// Whether `path` is `-`.
pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}
