//! Reading a query file in blocks of whole lines.

use std::io::{self, Read};

use chess_core::Square;
use chess_core::query::{LineError, LineFault, MAX_LINE_BYTES, QueryBoard};
use memchr::{memchr2, memrchr2};

/// Big enough to make a read and a hand-over cheap, small enough to stay in a core's cache.
const READ_SIZE: usize = 256 << 10;

/// Some consecutive lines of a file.
#[derive(Debug, Default)]
pub(crate) struct Block {
    /// Only ever grows, so that it is not zeroed before each read.
    buffer: Vec<u8>,
    len: usize,
    /// The first line is over the limit, and the buffer does not have it.
    starts_overlong: bool,
}

impl Block {
    /// The lines without their ends, which may be LF, CRLF or CR.
    pub(crate) fn lines(&self) -> Lines<'_> {
        Lines { rest: &self.buffer[..self.len], starts_overlong: self.starts_overlong }
    }
}

/// The lines of a [`Block`] that are still to be read.
pub(crate) struct Lines<'a> {
    rest: &'a [u8],
    starts_overlong: bool,
}

impl<'a> Lines<'a> {
    /// Reads the next line into `board`, and returns what [`QueryBoard::read_line`] would.
    #[inline]
    pub(crate) fn read_into(
        &mut self,
        board: &mut QueryBoard,
    ) -> Option<Result<Option<Square>, LineError>> {
        if !self.starts_overlong
            && let Some((square, end)) = board.read_tidy_line(self.rest)
        {
            self.pass_line_end(end);
            return Some(Ok(Some(square)));
        }
        let decoded = self.next()?.map(|line| cli_support::decode::text(line, None).text);
        Some(decoded.and_then(|line| board.read_line_within(line.as_bytes(), 8)))
    }

    fn pass_line_end(&mut self, end: &'a [u8]) {
        let ([b'\r', b'\n', after @ ..] | [_, after @ ..] | after) = end;
        self.rest = after;
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Result<&'a [u8], LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        if std::mem::take(&mut self.starts_overlong) {
            return Some(Err(LineError { column: 1, fault: LineFault::TooLong }));
        }
        let rest = self.rest;
        let len = memchr2(b'\n', b'\r', rest).or((!rest.is_empty()).then_some(rest.len()))?;
        self.pass_line_end(&rest[len..]);
        Some(Ok(&rest[..len]))
    }
}

/// Cuts a stream into [`Block`]s.
pub(crate) struct LineReader<R> {
    source: R,
    /// Text that has been read, but belongs to the next block.
    carried: Vec<u8>,
    /// The last block ended in a CR, so an LF that comes next is part of that line end.
    follows_carriage_return: bool,
    state: State,
    /// Whether to read on past an overlong line, which may never end.
    outlasts_overlong_lines: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Reading,
    InsideOverlongLine,
    Ended,
    GaveUp,
}

impl<R: Read> LineReader<R> {
    pub(crate) fn new(source: R, outlasts_overlong_lines: bool) -> Self {
        Self {
            source,
            carried: Vec::new(),
            follows_carriage_return: false,
            state: State::Reading,
            outlasts_overlong_lines,
        }
    }

    /// Whether an overlong line ended the reading early.
    pub(crate) fn gave_up(&self) -> bool {
        self.state == State::GaveUp
    }

    /// Refills `block`, or returns `false` at the end. It waits for one line and no more, so that
    /// typed lines are answered as they come.
    pub(crate) fn fill(&mut self, block: &mut Block) -> io::Result<bool> {
        (block.len, block.starts_overlong) = (0, false);
        if matches!(self.state, State::Ended | State::GaveUp) {
            return Ok(false);
        }
        room(block, self.carried.len()).copy_from_slice(&self.carried);
        block.len = self.carried.len();
        // What is carried past an overlong line may hold line ends; otherwise it has none.
        let mut searched = 0;
        loop {
            let fresh = &block.buffer[searched..block.len];
            let first_end = memchr2(b'\n', b'\r', fresh).map(|at| searched + at);
            if first_end.unwrap_or(block.len) > MAX_LINE_BYTES {
                self.refuse_first_line(block, first_end);
                return Ok(true);
            }
            if let Some(last_end) = first_end.and(memrchr2(b'\n', b'\r', fresh)) {
                self.cut(block, searched + last_end + 1);
                return Ok(true);
            }
            searched = block.len;
            if !self.read_more(block)? {
                self.state = State::Ended;
                return Ok(block.len > 0);
            }
        }
    }

    /// Appends one read to `block`, less whatever belongs to a line that is already dealt with.
    fn read_more(&mut self, block: &mut Block) -> io::Result<bool> {
        let room = room(block, READ_SIZE);
        let read = loop {
            match self.source.read(room) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => break outcome?,
            }
        };
        let mut skip = 0;
        if self.state == State::InsideOverlongLine {
            let Some(end) = memchr2(b'\n', b'\r', &room[..read]) else { return Ok(read > 0) };
            self.state = State::Reading;
            (skip, self.follows_carriage_return) = (end + 1, room[end] == b'\r');
        }
        if skip < read && std::mem::take(&mut self.follows_carriage_return) && room[skip] == b'\n' {
            skip += 1;
        }
        if skip > 0 {
            room.copy_within(skip..read, 0);
        }
        block.len += read - skip;
        Ok(read > 0)
    }

    /// Ends `block` after the line end at `len - 1`, and carries the rest.
    fn cut(&mut self, block: &mut Block, len: usize) {
        self.follows_carriage_return = len == block.len && block.buffer[len - 1] == b'\r';
        self.carried.clear();
        self.carried.extend_from_slice(&block.buffer[len..block.len]);
        block.len = len;
    }

    fn refuse_first_line(&mut self, block: &mut Block, end: Option<usize>) {
        match end {
            _ if !self.outlasts_overlong_lines => self.state = State::GaveUp,
            Some(end) if block.buffer[end..block.len].starts_with(b"\r\n") => {
                self.cut(block, end + 2);
            }
            Some(end) => self.cut(block, end + 1),
            None => {
                self.carried.clear();
                self.state = State::InsideOverlongLine;
            }
        }
        (block.len, block.starts_overlong) = (0, true);
    }
}

/// `len` bytes to write into, after the block's contents.
fn room(block: &mut Block, len: usize) -> &mut [u8] {
    if block.buffer.len() < block.len + len {
        block.buffer.resize(block.len + len, 0);
    }
    &mut block.buffer[block.len..block.len + len]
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

    /// The length of each line; `None` for one that is refused.
    fn lengths(text: &str, read_size: usize) -> Vec<Option<usize>> {
        let mut reader = LineReader::new(Trickle(text.as_bytes(), read_size), true);
        let (mut block, mut lengths) = (Block::default(), Vec::new());
        while reader.fill(&mut block).unwrap() {
            lengths.extend(block.lines().map(|line| line.ok().map(<[u8]>::len)));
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
