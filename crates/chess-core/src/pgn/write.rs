//! Writing a record in PGN's export format.

use std::fmt;

use crate::tree::{Comment, GameTree, NodeId, Notes};
use crate::{Color, GameResult, Position};

/// The standard keeps lines under 80 characters.
const LINE_WIDTH: usize = 79;

/// Room for most games.
const USUAL_BYTES: usize = 2 << 10;

/// As many arrows as one `[%cal]` holds on a line.
const SHAPES_IN_A_COMMAND: usize = 12;

/// The Seven Tag Roster, less the result, with the values that mean "unknown".
const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

/// Writes the roster, the other tags in ASCII order, the moves, and a blank line to part it from the next game.
impl fmt::Display for GameTree {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(USUAL_BYTES);
        write_tags(self, &mut text);
        let mut movetext = Movetext::after(text);
        movetext.tree(self);
        movetext.word(&match self.tags.result() {
            // Other programs would castle. The tag has the result.
            GameResult::DoubleForfeit => GameResult::Unfinished.to_string(),
            result => result.to_string(),
        });
        movetext.end_word();
        movetext.text.push_str("\n\n");
        formatter.write_str(&movetext.text)
    }
}

fn write_tags(record: &GameTree, text: &mut String) {
    let mut write = |name: &str, value: &str| {
        text.extend(["[", name, " \""]);
        for character in value.chars() {
            if matches!(character, '\\' | '"') {
                text.push('\\');
            }
            text.push(if character.is_control() { ' ' } else { character });
        }
        text.push_str("\"]\n");
    };
    for (name, unknown) in ROSTER {
        write(name, record.tags.get(name).unwrap_or(unknown));
    }
    write("Result", &record.tags.result().to_string());
    let is_written_elsewhere = |name: &str| {
        matches!(name, "Result" | "SetUp" | "FEN")
            || ROSTER.iter().any(|&(listed, _)| listed == name)
    };
    let mut others: Vec<_> =
        record.tags.iter().filter(|&(name, _)| !is_written_elsewhere(name)).collect();
    let start = record.start();
    if start.has_chess960_castling() && record.tags.get("Variant").is_none() {
        others.push(("Variant", "Chess960"));
    }
    let fen = (*start != Position::start() || record.tags.get("FEN").is_some())
        .then(|| start.to_string());
    if let Some(fen) = &fen {
        others.extend([("SetUp", "1"), ("FEN", fen.as_str())]);
    }
    others.sort_unstable();
    for (name, value) in others {
        write(name, value);
    }
    text.push('\n');
}

/// What is left to write. A stack of these replaces recursion.
enum Task {
    /// The continuations of a node.
    After(NodeId),
    /// The move that starts a variation, and all that follows it.
    Variation(NodeId),
    CloseVariation,
}

/// Fills lines with words. A word is written after a space, which becomes a line break if the word
/// turns out not to fit.
struct Movetext {
    text: String,
    /// Where the last word starts. A `)` may still join it.
    word_start: usize,
    /// How many characters of the line come before that word.
    column: usize,
    /// The next word gets a `(` in front.
    opens_variation: bool,
    /// Black's move gets its number only when something has come between it and White's.
    needs_number: bool,
}

impl Movetext {
    fn after(text: String) -> Self {
        Self { word_start: text.len(), text, column: 0, opens_variation: false, needs_number: true }
    }

    fn tree(&mut self, record: &GameTree) {
        self.annotations(record.notes(NodeId::ROOT));
        let mut tasks = vec![Task::After(NodeId::ROOT)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::After(mut node) => {
                    while let [main, variations @ ..] = record.children(node) {
                        self.play(record, *main);
                        node = *main;
                        if !variations.is_empty() {
                            tasks.push(Task::After(node));
                            tasks.extend(variations.iter().rev().copied().map(Task::Variation));
                            break;
                        }
                    }
                }
                Task::Variation(first) => {
                    self.opens_variation = true;
                    self.needs_number = true;
                    self.play(record, first);
                    tasks.extend([Task::CloseVariation, Task::After(first)]);
                }
                Task::CloseVariation => {
                    // A long run of brackets has to break somewhere.
                    if self.last_word().len() >= LINE_WIDTH {
                        self.start_word();
                    }
                    self.text.push(')');
                    self.needs_number = true;
                }
            }
        }
    }

    /// Writes the move to `node` with its notes.
    fn play(&mut self, record: &GameTree, node: NodeId) {
        let Some((before, played)) = record.step_to(node) else { return };
        let notes = record.notes(node);
        self.comments(&notes.before);
        self.start_word();
        if std::mem::take(&mut self.needs_number) || before.turn() == Color::White {
            push_number(before.move_number().number, &mut self.text);
            self.text.push_str(before.turn().pick(". ", "... "));
        }
        before.push_san(played, record.position_at(node), &mut self.text);
        self.annotations(notes);
    }

    #[inline]
    fn annotations(&mut self, notes: &Notes) {
        for nag in &notes.nags {
            self.word("$");
            push_number(nag.0.into(), &mut self.text);
        }
        self.comments(&notes.comments);
    }

    #[inline]
    fn comments(&mut self, comments: &[Comment]) {
        for comment in comments {
            self.comment(comment.as_str());
        }
    }

    fn comment(&mut self, mut rest: &str) {
        self.word("{");
        while !rest.is_empty() {
            rest = self.comment_piece(rest).trim_start();
        }
        self.word("}");
        self.needs_number = true;
    }

    /// Writes the word or the command that `text` starts with, and returns the rest.
    fn comment_piece<'a>(&mut self, text: &'a str) -> &'a str {
        let word_end = |from: usize| text[from..].find(' ').map_or(text.len(), |len| from + len);
        let (word, after_word) = text.split_at(word_end(0));
        if !word.starts_with("[%") {
            self.comment_word(word);
            return after_word;
        }
        // A command is safer in one piece.
        let command_len = text.bytes().take(LINE_WIDTH).position(|byte| byte == b']');
        let (command, after) = text.split_at(command_len.map_or(word.len(), word_end));
        if command_len.is_some() && command.len() <= LINE_WIDTH {
            self.comment_word(command);
            return after;
        }
        // Other programs cannot read a list of arrows or squares with a line break in it.
        let (list, after) = text.split_at(word_end((word.len() + 1).min(text.len())));
        match list[word.len()..].trim_start().strip_suffix(']') {
            Some(list) if matches!(word, "[%cal" | "[%csl") => {
                for part in list.split(',').collect::<Vec<_>>().chunks(SHAPES_IN_A_COMMAND) {
                    self.comment_word(&format!("{word} {}]", part.join(",")));
                }
                after
            }
            _ => {
                self.comment_word(word);
                after_word
            }
        }
    }

    /// At the start of a line `[` and `%` could pass for a tag and an escape, so such a word stays
    /// with the one before it where both fit.
    fn comment_word(&mut self, word: &str) {
        if word.starts_with(['[', '%']) && self.last_word().len() + 1 + word.len() <= LINE_WIDTH {
            self.text.extend([" ", word]);
        } else if word.starts_with(['[', '%']) && !word.starts_with("[%") {
            self.word(&format!(" {word}"));
        } else {
            self.word(word);
        }
    }

    fn word(&mut self, word: &str) {
        self.start_word();
        self.text.push_str(word);
    }

    fn last_word(&self) -> &str {
        &self.text[self.word_start..]
    }

    #[inline]
    fn start_word(&mut self) {
        self.end_word();
        if self.column > 0 {
            self.text.push(' ');
            self.column += 1;
        }
        self.word_start = self.text.len();
        if std::mem::take(&mut self.opens_variation) {
            self.text.push('(');
        }
    }

    /// Moves the last word to a new line, if it does not fit.
    #[inline]
    fn end_word(&mut self) {
        let word = self.last_word();
        let width = if word.is_ascii() { word.len() } else { word.chars().count() };
        if self.column > 0 && self.column + width > LINE_WIDTH {
            self.text.replace_range(self.word_start - 1..self.word_start, "\n");
            self.column = 0;
        }
        self.column += width;
    }
}

/// Quicker than formatting, and there is one for every other move.
fn push_number(number: u32, text: &mut String) {
    if number >= 10 {
        push_number(number / 10, text);
    }
    text.push(char::from(b'0' + (number % 10) as u8));
}
