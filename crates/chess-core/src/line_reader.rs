//! The lines of a stream, in memory that no line can make grow.

use std::io::{self, BufRead};

/// One line from a [`LineReader`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// Which line of the stream it is, from 1.
    pub number: u64,
    /// Its bytes without the line end. Of a line that is too long, one more than the limit.
    pub bytes: &'a [u8],
    /// Whether it is over the limit.
    pub is_too_long: bool,
}

/// Reads lines of a limited length. LF, CRLF and a lone CR each end one.
///
/// It never waits for more than the line's end, so it suits a conversation as well as a file.
///
/// ```
/// let mut lines = chess_core::LineReader::new(&b"e4\r\nresigns\r\n"[..], 4);
/// assert_eq!(lines.next_line()?.map(|line| line.bytes), Some(&b"e4"[..]));
/// assert!(lines.next_line()?.is_some_and(|line| line.is_too_long));
/// assert_eq!(lines.next_line()?, None);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct LineReader<R> {
    source: R,
    max_bytes: usize,
    line: Vec<u8>,
    number: u64,
    /// The last line ended in a CR, so an LF that comes next is part of that line end.
    follows_carriage_return: bool,
    /// The source has ended or failed.
    is_finished: bool,
}

impl<R: BufRead> LineReader<R> {
    /// A reader for lines of up to `max_bytes`.
    pub fn new(source: R, max_bytes: usize) -> Self {
        Self {
            source,
            max_bytes,
            line: Vec::new(),
            number: 0,
            follows_carriage_return: false,
            is_finished: false,
        }
    }

    /// The next line, or `None` at the end.
    ///
    /// # Errors
    ///
    /// If the source fails, which ends the reading. The line that was cut short is dropped, since
    /// it might pass for a whole one.
    pub fn next_line(&mut self) -> io::Result<Option<Line<'_>>> {
        if self.is_finished {
            return Ok(None);
        }
        let outcome = self.read_to_line_end();
        self.is_finished = !matches!(outcome, Ok(true));
        let has_line_end = outcome?;
        if !has_line_end && self.line.is_empty() {
            return Ok(None);
        }
        self.number += 1;
        let is_too_long = self.line.len() > self.max_bytes;
        Ok(Some(Line { number: self.number, bytes: &self.line, is_too_long }))
    }

    /// Refills `line`, and says whether a line end came before the end of the source.
    fn read_to_line_end(&mut self) -> io::Result<bool> {
        self.line.clear();
        loop {
            let buffer = match self.source.fill_buf() {
                Ok([]) => return Ok(false),
                Ok(buffer) => buffer,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            if std::mem::take(&mut self.follows_carriage_return) && buffer[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let len = end.unwrap_or(buffer.len());
            let room = self.max_bytes + 1 - self.line.len();
            self.line.extend(&buffer[..len.min(room)]);
            if end.is_some() {
                self.follows_carriage_return = buffer[len] == b'\r';
                self.source.consume(len + 1);
                return Ok(true);
            }
            self.source.consume(len);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    #[test]
    fn line_ends_and_long_lines_may_fall_anywhere_in_a_read() {
        for capacity in 1..30 {
            let text = &b"a\r\nbb\r\r\n\ncccccc\n\rddd"[..];
            let mut reader = LineReader::new(BufReader::with_capacity(capacity, text), 3);
            let mut lines = Vec::new();
            while let Some(line) = reader.next_line().unwrap() {
                let cut = if line.is_too_long { "..." } else { "" };
                lines.push(format!("{}:{}{cut}", line.number, line.bytes.escape_ascii()));
            }
            assert_eq!(lines, ["1:a", "2:bb", "3:", "4:", "5:cccc...", "6:", "7:ddd"]);
        }
    }
}
