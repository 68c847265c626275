//! The main job, from the bytes of a query file to its answers.

use std::cell::RefCell;
use std::io::{self, Read};
use std::iter::Cycle;
use std::slice;

use chess_cli::{Batch, BlockReader, Overlong};
use chess_core::LineReader;
use chess_core::query::{Line, LineFault, MAX_LINE_BYTES, QueryBoard, QueryReader};
use cli_support::decode;

/// The first of these in an input stands for [`PADDING`] blanks, if it [`is_stretched`].
const STRETCH: u8 = 0x0B;
/// With a few pieces more, a line is over the limit.
const PADDING: usize = MAX_LINE_BYTES - 16;

thread_local! {
    /// It is used again and again, as in the program. A new one would take most of a run's time.
    static BATCH: RefCell<Batch> = RefCell::default();
}

/// What a file comes to.
#[derive(Debug, Default, PartialEq)]
struct Outcome {
    answers: Vec<u8>,
    line_count: u64,
    /// The number of the first malformed line, and what is wrong with it.
    first_fault: Option<(u64, LineFault)>,
}

/// However a file is cut into reads, the blocks, the fast path and the one walk give what the
/// parser and the three procedures give, a line at a time.
pub(crate) fn check(bytes: &[u8]) {
    let mut file = bytes.to_vec();
    if is_stretched(bytes)
        && let Some(at) = bytes.iter().position(|&byte| byte == STRETCH)
    {
        file = [&bytes[..at], &vec![b' '; PADDING], &bytes[at + 1..]].concat();
    }
    for overlong in [Overlong::Skip, Overlong::Stop] {
        let expected = answer_plainly(&file, overlong);
        assert_eq!(answer_in_blocks(file.as_slice(), overlong), expected);
        let trickle = Trickle { rest: &file, sizes: bytes.iter().cycle() };
        assert_eq!(answer_in_blocks(trickle, overlong), expected);
    }
}

/// A stretched input takes as long as hundreds of others, so only one in 256 is: that whose bytes
/// add up to zero.
fn is_stretched(bytes: &[u8]) -> bool {
    bytes.iter().copied().fold(0, u8::wrapping_add) == 0
}

fn answer_in_blocks(file: impl Read, overlong: Overlong) -> Outcome {
    let mut blocks = BlockReader::new(decode::stream(file, None), overlong);
    let mut batch = BATCH.take();
    let mut outcome = Outcome::default();
    while blocks.fill(&mut batch.block).unwrap() {
        batch.answer();
        outcome.answers.extend(&batch.answers);
        if let Some(fault) = batch.faults.first() {
            let line = outcome.line_count + fault.line;
            outcome.first_fault.get_or_insert((line, fault.error.fault.clone()));
        }
        outcome.line_count += batch.line_count;
    }
    BATCH.set(batch);
    outcome
}

fn answer_plainly(file: &[u8], overlong: Overlong) -> Outcome {
    let text = io::BufReader::new(decode::stream(file, None));
    let mut lines = LineReader::new(text, MAX_LINE_BYTES);
    let mut outcome = Outcome::default();
    while let Some(line) = lines.next_line().unwrap() {
        outcome.line_count = line.number;
        // The fast path takes no line that starts with a blank.
        let indent: &[u8] = if matches!(line.bytes, [_, b' ', _, b':', ..]) { b" " } else { b"" };
        let indent = if line.bytes.len() < MAX_LINE_BYTES { indent } else { b"" };
        let indented = [indent, line.bytes].concat();
        let mut reader = QueryReader::new(&indented).with_decoder(|it| decode::text(it, None).text);
        let mut board = QueryBoard::new();
        match reader.read_line(&mut board) {
            Some(Line::Query(square)) => {
                assert_eq!(board.is_valid(), board.shared_squares().is_empty());
                board.answer(square).write_line(&mut outcome.answers);
            }
            Some(Line::Malformed(error)) => {
                outcome.answers.extend(b"Error\n");
                outcome.first_fault.get_or_insert((line.number, error.fault));
            }
            Some(Line::Blank) | None => {}
        }
        if overlong == Overlong::Stop && line.is_too_long {
            break;
        }
    }
    outcome
}

/// Hands out a file in short reads, whose `sizes` the fuzzer chooses with the text.
struct Trickle<'a> {
    rest: &'a [u8],
    sizes: Cycle<slice::Iter<'a, u8>>,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let short = self.sizes.next().map_or(1, |size| 1 + usize::from(size % 16));
        // Most of the padding goes by in a few reads.
        let len = short.max(self.rest.len().saturating_sub(4096)).min(buffer.len());
        self.rest.read(&mut buffer[..len])
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_seed_of_a_long_line_is_stretched() {
        assert!(super::is_stretched(include_bytes!("../seeds/long-line.txt")));
    }
}
