//! Writing a record in PGN's export format.

use std::fmt;

use memchr::memchr2;

use crate::tree::{Comment, GameTree, NodeId, Notes};
use crate::{Color, Fen, GameResult, Position};

/// The standard keeps lines under 80 characters.
const LINE_WIDTH: usize = 79;

/// Room for most games.
const USUAL_BYTES: usize = 2 << 10;

/// The Seven Tag Roster, with the values that mean "unknown".
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// Writes the roster, the other tags in ASCII order, the moves, and a blank line to part it from the next game.
impl fmt::Display for GameTree {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(USUAL_BYTES);
        write_tags(self, &mut text);
        let mut movetext = Movetext::after(text.into_bytes());
        movetext.tree(self);
        let has_moves = !self.children(NodeId::ROOT).is_empty();
        movetext.word(&match (self.tags.result_after_moves(), self.tags.result_in_tag()) {
            // Other programs would castle. The tag has the result.
            (GameResult::DoubleForfeit, GameResult::DoubleForfeit) => "*".to_owned(),
            // It was read from a game without moves. After a move, any reader would castle.
            (GameResult::DoubleForfeit, _) if has_moves => "*".to_owned(),
            (result, _) => result.to_string(),
        });
        movetext.end_line();
        let mut text = String::from_utf8(movetext.text).map_err(|_| fmt::Error)?;
        for line in &self.escape_lines {
            text.extend(line.chars().map(without_control));
            text.push('\n');
        }
        text.push('\n');
        formatter.write_str(&text)
    }
}

fn write_tags(record: &GameTree, text: &mut String) {
    let mut tags: Vec<(&str, &str)> = record.tags.iter().collect();
    let start = record.start();
    let fen = (!has_true_fen(record)).then(|| start.to_string());
    if let Some(fen) = &fen {
        tags.retain(|&(name, _)| name != "FEN");
        tags.push(("FEN", fen));
    }
    if fen.is_some() || record.tags.known("FEN").is_some() {
        tags.retain(|&(name, _)| name != "SetUp");
        tags.push(("SetUp", "1"));
    }
    let variant = start.has_chess960_castling().then_some(("Variant", "Chess960"));
    let defaults = ROSTER.into_iter().chain(variant);
    tags.extend(defaults.filter(|(name, _)| record.tags.get(name).is_none()));
    // Tags of one name keep their order, since the last counts.
    tags.sort_by_key(|&(name, _)| (place_in_roster(name), name));
    for (name, value) in tags {
        text.push('[');
        text.push_str(name);
        text.push_str(" \"");
        push_escaped(value, text);
        text.push_str("\"]\n");
    }
    text.push('\n');
}

/// Any other tag comes after them all.
#[inline]
fn place_in_roster(name: &str) -> usize {
    ROSTER.iter().position(|&(listed, _)| listed == name).unwrap_or(ROSTER.len())
}

fn push_escaped(value: &str, text: &mut String) {
    let is_plain = |byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'\\' | b'"');
    if value.bytes().all(is_plain) {
        return text.push_str(value);
    }
    for character in value.chars() {
        if matches!(character, '\\' | '"') {
            text.push('\\');
        }
        text.push(without_control(character));
    }
}

/// Whether the FEN tag, or the lack of one, gives the start position.
fn has_true_fen(record: &GameTree) -> bool {
    match record.tags.get("FEN").filter(|fen| !fen.trim().is_empty()) {
        Some(fen) => fen.parse::<Fen>().is_ok_and(|fen| fen.position == *record.start()),
        None => *record.start() == Position::start(),
    }
}

fn without_control(character: char) -> char {
    if character.is_control() && character != '\t' { ' ' } else { character }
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
    /// UTF-8.
    text: Vec<u8>,
    /// Where the last word starts. A `)` may still join it.
    word_start: usize,
    /// How many more bytes than characters that word has.
    extra_bytes: usize,
    /// How many characters of the line come before that word.
    column: usize,
    /// The next word gets a `(` in front.
    opens_variation: bool,
    /// Black's move gets its number only when something has come between it and White's.
    needs_number: bool,
}

impl Movetext {
    fn after(text: Vec<u8>) -> Self {
        Self {
            word_start: text.len(),
            text,
            extra_bytes: 0,
            column: 0,
            opens_variation: false,
            needs_number: true,
        }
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
                    if self.word_bytes() >= LINE_WIDTH {
                        self.start_word();
                    }
                    self.text.push(b')');
                    self.needs_number = true;
                }
            }
        }
    }

    /// Writes the move to `node` with its notes.
    #[inline]
    fn play(&mut self, record: &GameTree, node: NodeId) {
        let Some((before, played)) = record.step_to(node) else { return };
        let notes = record.notes(node);
        self.comments(&notes.before);
        self.start_word();
        if std::mem::take(&mut self.needs_number) || before.turn() == Color::White {
            let number = before.move_number().number.wrapping_add(record.renumbering);
            push_number(number, &mut self.text);
            match before.turn() {
                Color::White => self.text.extend_from_slice(b". "),
                Color::Black => self.text.extend_from_slice(b"... "),
            }
        }
        before.san_leading_to(played, record.position_at(node)).append_to(&mut self.text);
        self.annotations(notes);
    }

    #[inline(always)]
    fn annotations(&mut self, notes: &Notes) {
        for nag in &notes.nags {
            self.word("$");
            push_number(nag.0.into(), &mut self.text);
        }
        self.comments(&notes.comments);
    }

    #[inline(always)]
    fn comments(&mut self, comments: &[Comment]) {
        for comment in comments {
            self.comment(comment.as_str());
        }
    }

    /// Keeps the lines of `text`, however long: other programs show them as they are.
    fn comment(&mut self, text: &str) {
        self.needs_number = true;
        // Only a comment of one line can hold a brace, so one search finds either.
        let first_len = memchr2(b'}', b'\n', text.as_bytes()).unwrap_or(text.len());
        let (first, rest) = text.split_at(first_len);
        if rest.starts_with('}') {
            self.word("; ");
            self.push_str(text);
            self.end_line();
            return;
        }
        self.word("{");
        // At the start of a line `[` and `%` could pass for a tag and an escape.
        if first.starts_with(['[', '%']) || self.word_bytes() + first.len() < LINE_WIDTH {
            self.text.push(b' ');
            self.push_str(first);
        } else {
            self.word(first);
        }
        if let Some(lines) = rest.strip_prefix('\n') {
            for line in lines.split('\n') {
                self.end_line();
                self.push_str(line);
            }
        }
        self.word("}");
    }

    fn end_line(&mut self) {
        self.end_word();
        self.text.push(b'\n');
        self.word_start = self.text.len();
        self.column = 0;
    }

    #[inline(always)]
    fn word(&mut self, word: &str) {
        self.start_word();
        self.push_str(word);
    }

    /// Adds to the last word.
    #[inline(always)]
    fn push_str(&mut self, text: &str) {
        self.text.extend_from_slice(text.as_bytes());
        if !text.is_ascii() {
            self.extra_bytes += text.len() - text.chars().count();
        }
    }

    /// How many bytes the last word has.
    #[inline]
    fn word_bytes(&self) -> usize {
        self.text.len() - self.word_start
    }

    #[inline(always)]
    fn start_word(&mut self) {
        self.end_word();
        if self.column > 0 {
            self.text.push(b' ');
            self.column += 1;
        }
        self.word_start = self.text.len();
        if std::mem::take(&mut self.opens_variation) {
            self.text.push(b'(');
        }
    }

    /// Moves the last word to a new line, if it does not fit.
    #[inline(always)]
    fn end_word(&mut self) {
        let width = self.word_bytes() - std::mem::take(&mut self.extra_bytes);
        if self.column > 0 && self.column + width > LINE_WIDTH {
            self.text[self.word_start - 1] = b'\n';
            self.column = 0;
        }
        self.column += width;
    }
}

/// Quicker than formatting, and there is one for every other move.
#[inline(always)]
fn push_number(number: u32, text: &mut Vec<u8>) {
    match number {
        0..10 => text.push(b'0' + number as u8),
        10..100 => {
            text.extend_from_slice(&[number / 10, number % 10].map(|digit| b'0' + digit as u8));
        }
        100.. => text.extend_from_slice(number.to_string().as_bytes()),
    }
}
