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
    /// Adds a line, and says whether the game ends with it: after its result, or past its limit.
    pub fn push(&mut self, line: &str) -> bool {
        self.text.extend([line, "\n"]);
        self.scan.read(line.as_bytes());
        let is_whole = self.scan.has_result && !self.scan.is_in_comment;
        is_whole || self.text.len() > MAX_GAME_BYTES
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
