//! Putting games one after another, each byte for byte, so that they are read back as they were.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use same_file::Handle;

use crate::input::{is_archive, is_standard_stream};

/// Writes games, and between two of them whatever it takes to keep them apart.
#[derive(Debug)]
pub struct PgnWriter<W> {
    output: W,
    /// The end of the last game; `None` before the first.
    last: Option<GameEnd>,
}

#[derive(Clone, Copy, Debug)]
struct GameEnd {
    newline: &'static str,
    newlines: usize,
    has_result: bool,
}

impl<W: Write> PgnWriter<W> {
    pub fn new(output: W) -> Self {
        Self { output, last: None }
    }

    /// Writes `game` after a blank line, which the last game has usually brought with it.
    pub fn write(&mut self, game: &[u8]) -> io::Result<()> {
        if let Some(GameEnd { newline, newlines, has_result }) = self.last {
            self.output.write_all(newline.repeat(2 - newlines).as_bytes())?;
            // With neither a result nor tags between them, two games would be read as one.
            if !has_result && !game.starts_with(b"[") {
                write!(self.output, "*{newline}{newline}")?;
            }
        }
        self.write_adjoining(game)
    }

    /// Writes the game that came straight after the last in their file, and so needs nothing before it.
    pub fn write_adjoining(&mut self, game: &[u8]) -> io::Result<()> {
        self.last = Some(GameEnd::of(game));
        self.output.write_all(game)
    }

    pub fn into_inner(self) -> W {
        self.output
    }
}

impl GameEnd {
    fn of(game: &[u8]) -> Self {
        let (text, blanks) = game.split_at(game.trim_ascii_end().len());
        let ends_line = if blanks.contains(&b'\n') { b'\n' } else { b'\r' };
        let is_crlf = memchr::memrchr(b'\n', game).is_some_and(|at| game[..at].ends_with(b"\r"));
        Self {
            newline: if is_crlf { "\r\n" } else { "\n" },
            newlines: memchr::memchr_iter(ends_line, blanks).take(2).count(),
            has_result: ["1-0", "0-1", "1/2", "*"].iter().any(|it| text.ends_with(it.as_bytes())),
        }
    }
}

/// Refuses a name that would make every reader take plain text for an archive.
pub fn ensure_plain_name(path: &Path) -> Result<()> {
    ensure!(!is_archive(path), "{} would not be compressed: name it .pgn", path.display());
    Ok(())
}

/// Refuses an `output`, called `name`, that is the same file as one of the `inputs`.
pub fn ensure_no_input(output: io::Result<Handle>, name: &str, inputs: &[PathBuf]) -> Result<()> {
    let is_regular = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
    let Some(output) = output.ok().filter(is_regular) else { return Ok(()) };
    // Opening a named pipe would wait for its writer, and then take its games.
    for input in inputs.iter().filter(|input| is_standard_stream(input) || input.is_file()) {
        let handle =
            if is_standard_stream(input) { Handle::stdin() } else { Handle::from_path(input) };
        ensure!(
            handle.ok().as_ref() != Some(&output),
            "{name} is also an input: write to another file"
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use chess_core::pgn::Reader;

    use super::*;

    fn joined(games: &[&str]) -> String {
        let mut writer = PgnWriter::new(Vec::new());
        for game in games {
            writer.write(game.as_bytes()).unwrap();
        }
        String::from_utf8(writer.into_inner()).unwrap()
    }

    #[test]
    fn a_blank_line_is_added_only_where_it_is_missing() {
        assert_eq!(joined(&["1. e4 *\n\n\n", "1. d4 *"]), "1. e4 *\n\n\n1. d4 *");
        assert_eq!(joined(&["1. e4 *\r\n", "1. d4 *"]), "1. e4 *\r\n\r\n1. d4 *");
    }

    #[test]
    fn no_two_games_run_together() {
        let games = ["1. e4 e5", "1. e4 ; to the end of the line", "[Event \"A\"]\n1. d4 1-0"];
        for (first, second) in games.iter().flat_map(|first| games.map(|second| (*first, second))) {
            let text = joined(&[first, second]);
            assert_eq!(Reader::new(text.as_bytes()).count(), 2, "{text}");
        }
    }
}
