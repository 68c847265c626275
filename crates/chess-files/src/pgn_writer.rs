//! Putting games one after another, each byte for byte, so that they are read back as they were.

use std::io::{self, Write};

use chess_core::pgn::ends_with_result;

/// Writes games, and between two of them whatever it takes to keep them apart.
#[derive(Debug)]
pub struct PgnWriter<W> {
    output: W,
    /// The last game; `None` before the first.
    last: Option<Vec<u8>>,
}

impl<W: Write> PgnWriter<W> {
    /// A writer at the start of `output`.
    pub fn new(output: W) -> Self {
        Self { output, last: None }
    }

    /// Writes `game` after a blank line, which the last game has usually brought with it.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn write(&mut self, game: &[u8]) -> io::Result<()> {
        if let Some(last) = &self.last {
            let newline = newline_of(last);
            for _ in final_newlines(last)..2 {
                self.output.write_all(newline.as_bytes())?;
            }
            // With neither a result nor tags between them, two games would be read as one.
            if !game.starts_with(b"[") && !ends_with_result(last) {
                write!(self.output, "*{newline}{newline}")?;
            }
        }
        self.write_adjoining(game)
    }

    /// Writes the game that came straight after the last in their file, and so needs nothing before it.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn write_adjoining(&mut self, game: &[u8]) -> io::Result<()> {
        game.clone_into(self.last.get_or_insert_default());
        self.output.write_all(game)
    }

    /// The output, which has not been flushed.
    pub fn into_inner(self) -> W {
        self.output
    }
}

fn newline_of(game: &[u8]) -> &'static str {
    match memchr::memrchr(b'\n', game) {
        Some(at) if game[..at].ends_with(b"\r") => "\r\n",
        _ => "\n",
    }
}

/// How many line ends follow the last word of `game`.
fn final_newlines(game: &[u8]) -> usize {
    let blanks = &game[game.trim_ascii_end().len()..];
    let line_end = if blanks.contains(&b'\n') { b'\n' } else { b'\r' };
    memchr::memchr_iter(line_end, blanks).count()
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
