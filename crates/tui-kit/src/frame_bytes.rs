//! What ratatui writes for one frame.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

/// Collects a frame, so that the session decides whether it is sent. Clones share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct FrameBytes(Rc<RefCell<Vec<u8>>>);

impl FrameBytes {
    /// What has been written since the last call.
    ///
    /// crossterm writes even the 16 named colours as `38;5;N`, which a terminal with only those
    /// colours ignores or takes for blinking. They are given their own codes here.
    pub(crate) fn take(&self) -> String {
        let written = self.0.take();
        let written = String::from_utf8_lossy(&written);
        let mut pieces = written.split("\x1b[");
        let mut sent = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
            if rest.starts_with('m') {
                let parameters = &piece[..piece.len() - rest.len()];
                sent.extend(["\x1b[", &with_named_colors(parameters), rest]);
            } else {
                sent.extend(["\x1b[", piece]);
            }
        }
        sent
    }
}

impl Write for FrameBytes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The `parameters` of a style sequence, with `31` for `38;5;1` and `101` for `48;5;9`.
fn with_named_colors(parameters: &str) -> String {
    let numbers: Vec<u8> = parameters.split(';').map(|text| text.parse().unwrap_or(0)).collect();
    let mut rest = &numbers[..];
    let mut codes = Vec::new();
    while !rest.is_empty() {
        let (length, named) = match *rest {
            [layer @ (38 | 48), 5, index @ 0..8, ..] => (3, Some(layer - 8 + index)),
            [layer @ (38 | 48), 5, index @ 8..16, ..] => (3, Some(layer + 44 + index)),
            [38 | 48 | 58, 5, _, ..] => (3, None),
            [38 | 48 | 58, 2, _, _, _, ..] => (5, None),
            _ => (1, None),
        };
        match named {
            Some(code) => codes.push(code),
            None => codes.extend(&rest[..length]),
        }
        rest = &rest[length..];
    }
    codes.iter().map(u8::to_string).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_named_colours_are_rewritten() {
        for (written, sent) in [
            ("\x1b[38;5;1;48;5;15m38;5;1m", "\x1b[31;107m38;5;1m"),
            ("\x1b[38;5;8;48;5;0mx\x1b[0m", "\x1b[90;40mx\x1b[0m"),
            ("\x1b[38;2;38;5;1;48;5;16m", "\x1b[38;2;38;5;1;48;5;16m"),
            ("\x1b[38;5Hm\x1b[?25l", "\x1b[38;5Hm\x1b[?25l"),
        ] {
            let mut frame = FrameBytes::default();
            frame.write_all(written.as_bytes()).unwrap();
            assert_eq!(frame.take(), sent);
        }
    }
}
