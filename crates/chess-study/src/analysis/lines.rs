//! PGN that comes a line at a time.

use chess_core::pgn::MAX_GAME_BYTES;

use super::Paste;

/// Whether a comment in braces is open, from one line of a game to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct CommentState {
    is_open: bool,
}

impl CommentState {
    /// Whether the next line starts inside a comment.
    pub fn is_open(self) -> bool {
        self.is_open
    }

    /// Takes the next line.
    pub fn read(&mut self, line: &str) {
        if !self.is_open
            && (line.starts_with('%') || Paste::is_tag_line(line) && !line.contains("] "))
        {
            return;
        }
        for letter in line.chars() {
            match letter {
                ';' if !self.is_open => return,
                '{' | '}' => self.is_open = letter == '{',
                _ => {}
            }
        }
    }
}

/// The lines of a game with tags, gathered until it is whole.
#[derive(Clone, Debug, Default)]
pub struct GameLines {
    text: String,
    comment: CommentState,
    has_moves: bool,
}

impl GameLines {
    /// Adds a line, and says whether the game ends with it: at its result, or past its limit.
    pub fn push(&mut self, line: &str) -> bool {
        self.text.extend([line, "\n"]);
        self.comment.read(line);
        let last_word = line.split_whitespace().next_back();
        self.has_moves |= last_word.is_some_and(|word| !word.ends_with(']'));
        let is_result = matches!(last_word, Some("1-0" | "0-1" | "1/2-1/2" | "½-½" | "*"));
        is_result && !self.comment.is_open() || self.text.len() > MAX_GAME_BYTES
    }

    /// Whether the next line would be part of a comment, whatever it says.
    pub fn is_in_comment(&self) -> bool {
        self.comment.is_open()
    }

    /// Whether anything has come after the tags.
    pub fn has_moves(&self) -> bool {
        self.has_moves
    }

    /// All the lines.
    pub fn into_text(self) -> String {
        self.text
    }
}
