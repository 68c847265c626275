//! Reading files and standard input: as text, as games, and on every core.

mod archive;
pub mod encoding;
pub mod fen;
pub mod games;
pub mod pipeline;
pub mod puzzles;
pub mod scan;

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result};
use chess_core::pgn::Encoding;
use cli_support::Progress;
use cli_support::text::printable;
use encoding_rs_io::DecodeReaderBytesBuilder;

use self::archive::Archive;
use self::encoding::EncodingOption;

/// An open input.
pub struct Input {
    /// Its bytes, in an encoding that extends ASCII.
    pub text: Box<dyn Read + Send>,
    /// What to call it in a message; safe to print.
    pub name: String,
    /// Follows the reading by itself.
    pub progress: Progress,
    /// Someone is typing it.
    pub is_terminal: bool,
    /// It is an ordinary file, and an offset in `text` is an offset in that file.
    pub is_plain: bool,
}

/// What a command reads, where that may come packed or in a legacy encoding.
#[derive(Clone, Copy, Debug)]
pub struct Contents {
    /// The extensions of the members to take from a zip file.
    pub extensions: &'static [&'static str],
    pub encoding: EncodingOption,
    pub shows_progress: bool,
}

impl Input {
    /// Opens `path`, where `-` is standard input, and [decodes](decode) it.
    pub fn open(path: &Path) -> Result<Self> {
        let input = Self::open_raw(path, None).with_context(|| cannot_read(path))?;
        Ok(Self { text: Box::new(decode(input.text)), is_plain: false, ..input })
    }

    /// As [`open`](Self::open), but it also unpacks `.gz`, `.zst` and `.zip`, and leaves a plain
    /// file's bytes just as they are.
    pub fn open_packed(path: &Path, contents: Contents) -> Result<Self> {
        let input = Self::open_raw(path, Some(contents)).with_context(|| cannot_read(path))?;
        let mut text = BufReader::new(input.text);
        let encoding = contents.encoding.of_stream();
        let is_plain = input.is_plain && encoding.is_none() && {
            let start = text.fill_buf().with_context(|| cannot_read(path))?;
            Encoding::for_bom(start).is_none_or(|(marked, _)| marked.is_ascii_compatible())
        };
        let text: Box<dyn Read + Send> = if is_plain {
            Box::new(text)
        } else {
            Box::new(decoder().encoding(encoding).build(text))
        };
        Ok(Self { text, is_plain, ..input })
    }

    fn open_raw(path: &Path, contents: Option<Contents>) -> io::Result<Self> {
        let file = (!is_standard_stream(path)).then(|| File::open(path)).transpose()?;
        let metadata = file.as_ref().and_then(|file| file.metadata().ok());
        let size = metadata.filter(std::fs::Metadata::is_file).map(|file| file.len());
        let is_terminal =
            file.as_ref().map_or_else(|| io::stdin().is_terminal(), File::is_terminal);
        let shows_progress =
            !is_terminal && contents.is_none_or(|contents| contents.shows_progress);
        let progress = if shows_progress { Progress::of_bytes(size) } else { Progress::never() };
        let name = if file.is_some() { path.to_string_lossy() } else { "<stdin>".into() };
        let archive = Archive::of(path).zip(contents);
        let text: Box<dyn Read + Send> = match (file, archive) {
            (None, _) => Box::new(progress.follow(io::stdin())),
            (Some(file), None) => Box::new(progress.follow(file)),
            (Some(file), Some((archive, contents))) => {
                Box::new(archive.unpack(file, contents.extensions, progress.clone())?)
            }
        };
        let is_plain = size.is_some() && archive.is_none();
        Ok(Self { text, name: printable(&name).into_owned(), progress, is_terminal, is_plain })
    }
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// `source` without its byte-order mark, and in UTF-8 if that mark says UTF-16.
pub fn decode(source: impl Read) -> impl Read {
    decoder().build(source)
}

fn decoder() -> DecodeReaderBytesBuilder {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.utf8_passthru(true).strip_bom(true);
    builder
}

/// Whether `path` names a file that is unpacked as it is read.
pub fn is_archive(path: &Path) -> bool {
    Archive::of(path).is_some()
}

/// Whether `path` is `-`.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}
