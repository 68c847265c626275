//! Writing a record in PGN's export format.

use std::fmt;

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
        let mut movetext = Movetext::after(text);
        movetext.tree(self);
        movetext.word(&match (self.tags.result_after_moves(), self.tags.result_in_tag()) {
            // Other programs would castle. The tag has the result.
            (GameResult::DoubleForfeit, GameResult::DoubleForfeit) => "*".to_owned(),
            (result, _) => result.to_string(),
        });
        movetext.end_line();
        let mut text = movetext.text;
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
    tags.sort_by_cached_key(|&(name, _)| {
        let in_roster = ROSTER.iter().position(|&(listed, _)| listed == name);
        (in_roster.unwrap_or(ROSTER.len()), name)
    });
    for (name, value) in tags {
        text.extend(["[", name, " \""]);
        for character in value.chars() {
            if matches!(character, '\\' | '"') {
                text.push('\\');
            }
            text.push(without_control(character));
        }
        text.push_str("\"]\n");
    }
    text.push('\n');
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
            let number = before.move_number().number.wrapping_add(record.renumbering);
            push_number(number, &mut self.text);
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

    /// Keeps the lines of `text`, however long: other programs show them as they are.
    fn comment(&mut self, text: &str) {
        self.needs_number = true;
        if text.contains('}') {
            self.word("; ");
            self.text.push_str(text);
            self.end_line();
            return;
        }
        let mut lines = text.split('\n');
        let first = lines.next().unwrap_or_default();
        self.word("{");
        // At the start of a line `[` and `%` could pass for a tag and an escape.
        if first.starts_with(['[', '%']) || self.last_word().len() + first.len() < LINE_WIDTH {
            self.text.extend([" ", first]);
        } else {
            self.word(first);
        }
        for line in lines {
            self.end_line();
            self.text.push_str(line);
        }
        self.word("}");
    }

    fn end_line(&mut self) {
        self.end_word();
        self.text.push('\n');
        self.word_start = self.text.len();
        self.column = 0;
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
