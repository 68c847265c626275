//! Where the answers go. Earlier answers are replaced without `--force`, but boards never are.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use chess_core::query::{Line, MAX_LINE_BYTES, QueryBoard};
use chess_files::input::Input;
use cli_support::{OutputFile, Overwrite, is_standard_stream};

use super::blocks::query_reader;

pub(super) fn open(path: &Path, input: &Path) -> Result<OutputFile> {
    if !is_standard_stream(path) {
        ensure!(
            !(path.is_file() && holds_boards(path)?),
            "{} holds boards, so it will not be overwritten; the order is INPUT OUTPUT",
            path.display()
        );
        cli_support::clean_up_on_interrupt();
    }
    OutputFile::create(path, &[input.to_owned()], Overwrite::Always)
}

/// Whether some line near the start begins with a square and a colon, as no answer does. A query
/// file with a title or a typing slip is still somebody's work.
fn holds_boards(path: &Path) -> Result<bool> {
    let mut head = Vec::new();
    let read = Input::open(path)?.text.take(MAX_LINE_BYTES as u64).read_to_end(&mut head);
    read.with_context(|| format!("cannot read {}", path.display()))?;
    let mut lines = head.split(|&byte| byte == b'\n' || byte == b'\r');
    Ok(lines.any(|line| {
        let Some(colon) = memchr::memchr(b':', line) else { return false };
        let start = query_reader(&line[..=colon]).read_line(&mut QueryBoard::new());
        matches!(start, Some(Line::Query(_)))
    }))
}
