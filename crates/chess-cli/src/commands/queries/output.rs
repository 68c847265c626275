//! Where the answers go, and what they may never replace.

use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use chess_core::query::{MAX_LINE_BYTES, QueryBoard};
use cli_support::AtomicFile;
use cli_support::text::printable;
use same_file::Handle;

use chess_files::input::{Input, is_standard_stream};

pub(super) enum Output {
    Standard(io::Stdout),
    /// The file, and its name for messages.
    File(AtomicFile, String),
}

impl Output {
    pub(super) fn open(path: &Path, input: &Path) -> Result<Self> {
        if is_standard_stream(path) {
            return Ok(Self::Standard(io::stdout()));
        }
        let name = printable(&path.to_string_lossy()).into_owned();
        if path.is_file() {
            ensure!(
                !holds_boards(path)?,
                "{name} holds boards, so it will not be overwritten; the order is INPUT OUTPUT"
            );
            ensure!(
                !is_the_input(path, input),
                "{name} is the input, so it will not be overwritten"
            );
        }
        let file = AtomicFile::create(path).with_context(|| format!("cannot write {name}"))?;
        Ok(Self::File(file, name))
    }

    pub(super) fn name(&self) -> String {
        match self {
            Self::Standard(_) => "the answers".to_owned(),
            Self::File(_, name) => name.clone(),
        }
    }

    /// Sends `answers` on at once, since the other end of a pipe may be waiting for them.
    pub(super) fn send(&mut self, answers: &[u8]) -> io::Result<()> {
        let writer: &mut dyn Write = match self {
            Self::Standard(stdout) => stdout,
            Self::File(file, _) => file,
        };
        writer.write_all(answers)?;
        writer.flush()
    }

    /// Makes the answers final. Without this, a file stays as it was.
    pub(super) fn commit(self) -> io::Result<()> {
        match self {
            Self::Standard(_) => Ok(()),
            Self::File(file, _) => file.commit(),
        }
    }
}

/// Whether some line near the start begins with a square and a colon, as no answer does. A query
/// file with a title or a typing slip is still somebody's work.
fn holds_boards(path: &Path) -> Result<bool> {
    let mut head = Vec::new();
    let read = Input::open(path)?.text.take(MAX_LINE_BYTES as u64).read_to_end(&mut head);
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(memchr::memchr_iter(b':', &head).any(|colon| {
        let start = memchr::memrchr3(b'\n', b'\r', b':', &head[..colon]).map_or(0, |end| end + 1);
        let starts_line = start == 0 || head[start - 1] != b':';
        starts_line && matches!(QueryBoard::new().read_line(&head[start..=colon]), Ok(Some(_)))
    }))
}

fn is_the_input(path: &Path, input: &Path) -> bool {
    // Only a regular file is opened again: a second reader would disturb a pipe.
    let input = match input {
        _ if is_standard_stream(input) => Handle::stdin(),
        _ if input.is_file() => Handle::from_path(input),
        _ => return false,
    };
    input.is_ok_and(|input| Handle::from_path(path).is_ok_and(|output| output == input))
}
