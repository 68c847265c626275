//! The lines of a stream, in memory that no line can make grow.

use std::io::{self, BufRead};

pub(super) const MAX_LINE_BYTES: usize = 64 << 10;

pub(super) struct Line<'a> {
    /// From 1.
    pub(super) number: u64,
    /// `None` if it is over the limit.
    pub(super) text: Option<&'a [u8]>,
}

/// LF, CRLF and a lone CR each end a line.
#[derive(Debug)]
pub(super) struct Lines<R> {
    /// `None` once it has ended or failed.
    source: Option<R>,
    line: Vec<u8>,
    number: u64,
    follows_cr: bool,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(source: R) -> Self {
        Self { source: Some(source), line: Vec::new(), number: 0, follows_cr: false }
    }

    /// A line that a failure cuts short is dropped, since it might pass for a shorter puzzle.
    pub(super) fn next_line(&mut self) -> Option<io::Result<Line<'_>>> {
        let mut source = self.source.take()?;
        self.line.clear();
        loop {
            let buffer = match source.fill_buf() {
                Ok([]) if self.line.is_empty() => return None,
                Ok([]) => break,
                Ok(buffer) => buffer,
                Err(error) => return Some(Err(error)),
            };
            if std::mem::take(&mut self.follows_cr) && buffer[0] == b'\n' {
                source.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let len = end.unwrap_or(buffer.len());
            self.line.extend(&buffer[..len.min(MAX_LINE_BYTES + 1 - self.line.len())]);
            self.follows_cr = buffer.get(len) == Some(&b'\r');
            source.consume(len + usize::from(end.is_some()));
            if end.is_some() {
                self.source = Some(source);
                break;
            }
        }
        self.number += 1;
        let text = (self.line.len() <= MAX_LINE_BYTES).then_some(&self.line[..]);
        Some(Ok(Line { number: self.number, text }))
    }
}
