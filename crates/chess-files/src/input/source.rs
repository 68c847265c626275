//! Opening a file or standard input.

use std::fmt;
use std::fs::{File, Metadata};
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;
use std::sync::mpsc::Receiver;

use anyhow::{Context, Result};
use cli_support::text::printable;
use cli_support::{Progress, decode, is_standard_stream};

use super::archive::{Archive, Member};
use super::encoding::EncodingOption;

/// An open input.
pub struct Input {
    /// Its bytes, in an encoding that leaves ASCII alone.
    pub text: Box<dyn Read + Send>,
    /// What to call it in a message; safe to print.
    pub name: String,
    /// Follows the reading by itself.
    pub progress: Progress,
    /// Someone is typing it.
    pub is_terminal: bool,
    /// Its size, if it is an ordinary file and an offset in `text` is an offset in that file.
    pub(super) plain_size: Option<u64>,
    pub(super) later_members: LaterMembers,
}

/// The text of each member of a zip file after the first. Any other input has none.
#[derive(Default)]
pub(super) struct LaterMembers {
    members: Option<Receiver<Member>>,
    encoding: EncodingOption,
}

impl Iterator for LaterMembers {
    type Item = io::Result<Box<dyn Read + Send>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut bytes = BufReader::new(self.members.as_ref()?.recv().ok()?);
        let encoding = match bytes.fill_buf() {
            Ok(start) => decode::stream_encoding(start, self.encoding.named()),
            Err(error) => return Some(Err(error)),
        };
        Some(Ok(Box::new(decode::stream(bytes, encoding))))
    }
}

/// What a command reads, where that may come packed or in a legacy encoding.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contents {
    /// The extensions of the members to take from a zip file.
    pub(super) extensions: &'static [&'static str],
    pub(super) encoding: EncodingOption,
    pub(super) showing: Showing,
}

/// What reading a file may print.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Showing {
    /// A progress bar, if the reading takes long.
    Bar,
    /// Nothing, as under a screen.
    Nothing,
}

impl Input {
    /// Opens `path`, where `-` is standard input. A byte-order mark is obeyed and dropped.
    ///
    /// # Errors
    ///
    /// If the file cannot be opened.
    pub fn open(path: &Path) -> Result<Self> {
        let input = Self::open_raw(path, None).with_context(|| cannot_read(path))?;
        Ok(Self { text: Box::new(decode::stream(input.text, None)), plain_size: None, ..input })
    }

    /// As [`open`](Self::open), but it also unpacks `.gz`, `.zst` and `.zip`, and leaves a plain
    /// file's bytes just as they are.
    pub(super) fn open_packed(path: &Path, contents: Contents) -> Result<Self> {
        let input = Self::open_raw(path, Some(contents)).with_context(|| cannot_read(path))?;
        let mut bytes = BufReader::new(input.text);
        let start = bytes.fill_buf().with_context(|| format!("cannot read {}", input.name))?;
        let encoding = decode::stream_encoding(start, contents.encoding.named());
        if input.plain_size.is_some() && encoding.is_none() {
            return Ok(Self { text: Box::new(bytes), ..input });
        }
        Ok(Self { text: Box::new(decode::stream(bytes, encoding)), plain_size: None, ..input })
    }

    fn open_raw(path: &Path, contents: Option<Contents>) -> io::Result<Self> {
        let file = if is_standard_stream(path) { None } else { Some(File::open(path)?) };
        let metadata = file.as_ref().and_then(|file| file.metadata().ok());
        let size = metadata.filter(Metadata::is_file).map(|metadata| metadata.len());
        let (name, is_terminal) = match &file {
            Some(file) => (path.to_string_lossy(), file.is_terminal()),
            None => ("<stdin>".into(), io::stdin().is_terminal()),
        };
        let shows_progress =
            !is_terminal && contents.is_none_or(|contents| contents.showing == Showing::Bar);
        let progress = if shows_progress { Progress::of_bytes(size) } else { Progress::never() };
        let archive = Archive::of(path).zip(contents);
        let mut later_members = LaterMembers::default();
        let text: Box<dyn Read + Send> = match (file, archive) {
            (None, _) => Box::new(progress.follow(io::stdin())),
            (Some(file), None) => Box::new(progress.follow(file)),
            (Some(file), Some((archive, contents))) => {
                let members = archive.unpack(file, contents.extensions, progress.clone())?;
                let first =
                    members.recv().map_err(|_| io::Error::other("it cannot be unpacked"))?;
                later_members =
                    LaterMembers { members: Some(members), encoding: contents.encoding };
                Box::new(first)
            }
        };
        let plain_size = if archive.is_none() { size } else { None };
        Ok(Self {
            text,
            name: printable(&name).into_owned(),
            progress,
            is_terminal,
            plain_size,
            later_members,
        })
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Input").field("name", &self.name).finish_non_exhaustive()
    }
}

pub(super) fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}
