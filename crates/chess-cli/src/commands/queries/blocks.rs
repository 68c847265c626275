//! Reading a query file in blocks of whole lines, so that each can go to a different thread.
//!
//! A read stops anywhere, so the unfinished line at its end is carried over to the next block. A line
//! that is over the limit may never end. It is handed on unfinished, for the parser to refuse.

use std::io::{self, Read};
use std::mem;

use chess_core::query::{MAX_LINE_BYTES, QueryReader};
use memchr::{memchr2, memrchr2};

/// Big enough to make a read and a hand-over cheap, small enough to stay in a core's cache.
const READ_SIZE: usize = 256 << 10;

/// A reader of the queries in `text`, in whatever encoding its lines are.
pub(crate) fn query_reader(text: &[u8]) -> QueryReader<'_> {
    QueryReader::new(text).with_decoder(|line| cli_support::decode::text(line, None).text)
}

/// Some consecutive lines of a file.
#[derive(Debug, Default)]
pub struct Block {
    /// The lines, and then room to spare. It only ever grows, so that it is not zeroed for each read.
    buffer: Vec<u8>,
    /// How many bytes the lines take.
    len: usize,
}

impl Block {
    /// The lines, with their ends.
    pub(crate) fn text(&self) -> &[u8] {
        &self.buffer[..self.len]
    }

    /// `len` bytes to write into, after the lines.
    fn room(&mut self, len: usize) -> &mut [u8] {
        let end = self.len + len;
        if self.buffer.len() < end {
            self.buffer.resize(end, 0);
        }
        &mut self.buffer[self.len..end]
    }
}

/// What to do after a line that is over [`MAX_LINE_BYTES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlong {
    /// Read no further.
    Stop,
    /// Pass over the rest of it, and go on.
    Skip,
}

/// Cuts a stream into blocks of whole lines.
#[derive(Debug)]
pub struct BlockReader<R> {
    /// The file.
    source: R,
    /// What to do after an overlong line.
    overlong: Overlong,
    /// The start of the next block's first line, which came with the last read.
    carried: Vec<u8>,
    /// The last line ended in a CR, so an LF that comes next is part of that line end.
    follows_carriage_return: bool,
    /// Where the reading stands.
    state: State,
}

/// Where a [`BlockReader`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    /// There may be more lines.
    Reading,
    /// What comes next is the rest of an overlong line.
    InsideOverlongLine,
    /// The file has ended.
    Ended,
    /// An overlong line has ended the reading.
    StoppedEarly,
}

impl<R: Read> BlockReader<R> {
    /// A reader at the start of `source`.
    pub fn new(source: R, overlong: Overlong) -> Self {
        Self {
            source,
            overlong,
            carried: Vec::new(),
            follows_carriage_return: false,
            state: State::Reading,
        }
    }

    /// Whether an overlong line ended the reading.
    pub(crate) fn stopped_early(&self) -> bool {
        self.state == State::StoppedEarly
    }

    /// Refills `block`, or returns `false` at the end. It waits for one line and no more, so that
    /// typed lines are answered as they come.
    ///
    /// # Errors
    ///
    /// If the source fails.
    pub fn fill(&mut self, block: &mut Block) -> io::Result<bool> {
        block.len = 0;
        if matches!(self.state, State::Ended | State::StoppedEarly) {
            return Ok(false);
        }
        block.room(self.carried.len()).copy_from_slice(&self.carried);
        block.len = self.carried.len();
        self.carried.clear();

        loop {
            // No line ends before this, so only the new bytes are searched.
            let start = block.len;
            if !self.read_more(block)? {
                self.state = State::Ended;
                return Ok(block.len > 0);
            }
            let new_bytes = &block.text()[start..];

            // A read is shorter than the limit, so only the first line can be over it.
            let first_end = memchr2(b'\n', b'\r', new_bytes).unwrap_or(new_bytes.len());
            let first_line_len = start + first_end;
            let is_overlong = first_line_len > MAX_LINE_BYTES;
            if is_overlong && self.overlong == Overlong::Stop {
                block.len = first_line_len;
                self.state = State::StoppedEarly;
                return Ok(true);
            }
            if let Some(last_end) = memrchr2(b'\n', b'\r', new_bytes) {
                self.cut(block, start + last_end + 1);
                return Ok(true);
            }
            if is_overlong {
                self.state = State::InsideOverlongLine;
                return Ok(true);
            }
        }
    }

    /// Appends one read to `block`, less whatever belongs to a line that has been handed on. Returns
    /// `false` at the end of the file.
    fn read_more(&mut self, block: &mut Block) -> io::Result<bool> {
        let room = block.room(READ_SIZE);
        let read = loop {
            match self.source.read(room) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => break outcome?,
            }
        };
        let skipped = self.skip_rest_of_last_line(&room[..read]);
        if skipped > 0 {
            room.copy_within(skipped..read, 0);
        }
        block.len += read - skipped;
        Ok(read > 0)
    }

    /// How many of `bytes` belong to the last line handed on: the rest of it if it was overlong, and
    /// the LF of its CRLF.
    fn skip_rest_of_last_line(&mut self, bytes: &[u8]) -> usize {
        let mut skipped = 0;
        if self.state == State::InsideOverlongLine {
            let Some(end) = memchr2(b'\n', b'\r', bytes) else { return bytes.len() };
            self.state = State::Reading;
            self.follows_carriage_return = bytes[end] == b'\r';
            skipped = end + 1;
        }
        if let Some(&next) = bytes.get(skipped) {
            let follows_carriage_return = mem::take(&mut self.follows_carriage_return);
            if follows_carriage_return && next == b'\n' {
                skipped += 1;
            }
        }
        skipped
    }

    /// Ends `block` after its first `len` bytes, the last of which ends a line, and carries the rest.
    fn cut(&mut self, block: &mut Block, len: usize) {
        let (lines, rest) = block.text().split_at(len);
        self.follows_carriage_return = rest.is_empty() && lines.ends_with(b"\r");
        self.carried.extend_from_slice(rest);
        block.len = len;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands out its text in reads of one size.
    struct Trickle<'a>(&'a [u8], usize);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let len = self.1.min(buffer.len());
            self.0.read(&mut buffer[..len])
        }
    }

    /// The length of each line; `None` for one that is over the limit.
    fn lengths(text: &str, read_size: usize) -> Vec<Option<usize>> {
        let mut reader = BlockReader::new(Trickle(text.as_bytes(), read_size), Overlong::Skip);
        let mut block = Block::default();
        let mut lengths = Vec::new();
        while reader.fill(&mut block).unwrap() {
            let text = str::from_utf8(block.text()).unwrap().replace("\r\n", "\n");
            for line in text.split_terminator(['\n', '\r']) {
                lengths.push((line.len() <= MAX_LINE_BYTES).then_some(line.len()));
            }
        }
        lengths
    }

    #[test]
    fn line_ends_may_fall_anywhere_in_a_read() {
        for read_size in 1..20 {
            assert_eq!(
                lengths("a\r\nbb\r\r\n\nccc\n\rdddd", read_size),
                [1, 2, 0, 0, 3, 0, 4].map(Some)
            );
        }
    }

    #[test]
    fn only_lines_over_the_limit_are_refused() {
        for (len, expected) in [(0, Some(MAX_LINE_BYTES)), (1, None), (MAX_LINE_BYTES, None)] {
            for end in ["\n", "\r\n", "\r"] {
                let text = format!("a{end}{}{end}bb{end}ccc", "x".repeat(MAX_LINE_BYTES + len));
                let up_to_line_end = text.find("x\r").map_or(1_000, |at| at + 2);
                let read_size =
                    (1_000..=up_to_line_end).find(|size| up_to_line_end % size == 0).unwrap();
                for read_size in [read_size, READ_SIZE] {
                    assert_eq!(lengths(&text, read_size), [Some(1), expected, Some(2), Some(3)]);
                }
            }
        }
    }
}
