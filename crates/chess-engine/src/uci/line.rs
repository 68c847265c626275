//! Reading the other side's lines in bounded memory.

use std::io::{self, BufRead, Read};

/// The longest line: 1 MiB, several times what the longest possible game needs.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// The next line. Of one that is too long, only enough is kept to show that it is.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    if input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.pop_if(|last| *last == b'\n').is_none() && line.len() > MAX_LINE_BYTES {
        input.skip_until(b'\n')?;
    }
    Ok(Some(String::from_utf8_lossy(&line).into_owned()))
}
