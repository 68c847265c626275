//! PGN that comes a line at a time, as when it is typed or pasted.

use super::split::LineScan;
use crate::limits::MAX_GAME_BYTES;

/// Whether `line` starts like a tag pair, and so a game.
pub fn is_tag_line(line: &str) -> bool {
    line.trim_start().strip_prefix('[').is_some_and(|rest| !rest.starts_with('%'))
}

/// The lines of a game, gathered until it is whole.
///
/// ```
/// let mut game = chess_core::pgn::GameLines::default();
/// assert!(!game.push("[White \"Ada\"]"));
/// assert!(!game.push("1. e4 {not yet 1-0} e5"));
/// assert!(game.push("½-½ {agreed}"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct GameLines {
    text: String,
    scan: LineScan,
}

impl GameLines {
    /// Adds a line, and says whether the game ends with it. Once the text is past its limit, no
    /// more is kept, but the game still runs to its result.
    pub fn push(&mut self, line: &str) -> bool {
        if self.text.len() <= MAX_GAME_BYTES {
            self.text.extend([line, "\n"]);
        }
        self.scan.read(line.as_bytes());
        self.scan.has_result && !self.scan.is_in_comment
    }

    /// Whether the next line would be part of a comment, whatever it says.
    pub fn is_in_comment(&self) -> bool {
        self.scan.is_in_comment
    }

    /// Whether anything has come after the tags.
    pub fn has_moves(&self) -> bool {
        self.scan.has_moves
    }

    /// All the lines.
    pub fn into_text(self) -> String {
        self.text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_past_the_limit_is_passed_over_to_its_result() {
        let mut game = GameLines::default();
        let comment = format!("{{{}}}", "x".repeat(MAX_GAME_BYTES));
        assert!(!game.push(&comment) && !game.push("1. e4") && game.push("e5 *"));
        assert_eq!(game.into_text().len(), comment.len() + 1);
    }
}
