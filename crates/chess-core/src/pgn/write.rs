//! Writing a record in PGN's export format.

use std::fmt::{self, Write};

use crate::tree::{Comment, GameTree, NodeId};
use crate::{Color, GameResult, Position};

/// The standard keeps lines under 80 characters.
const LINE_WIDTH: usize = 79;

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
        write_tags(self, formatter)?;
        let mut movetext = Movetext {
            output: &mut *formatter,
            column: 0,
            word: String::new(),
            opens_variation: false,
            needs_number: true,
        };
        movetext.tree(self)?;
        movetext.word(&match self.tags.result() {
            // Other programs would castle. The tag has the result.
            GameResult::DoubleForfeit => GameResult::Unfinished.to_string(),
            result => result.to_string(),
        })?;
        movetext.flush()?;
        formatter.write_str("\n\n")
    }
}

fn write_tags(record: &GameTree, output: &mut impl Write) -> fmt::Result {
    let mut write = |name: &str, value: &str| {
        let escaped =
            value.replace('\\', r"\\").replace('"', "\\\"").replace(char::is_control, " ");
        writeln!(output, "[{name} \"{escaped}\"]")
    };
    for (name, unknown) in ROSTER {
        write(name, record.tags.get(name).unwrap_or(unknown))?;
    }
    write("Result", &record.tags.result().to_string())?;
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
        write(name, value)?;
    }
    output.write_char('\n')
}

/// What is left to write. A stack of these replaces recursion.
enum Task {
    /// The continuations of a node, at which this is the position.
    After(NodeId, Position),
    /// One of a node's variations, by its index among the children, and then those after it.
    Variation(NodeId, usize, Position),
    CloseVariation,
}

/// Fills lines with words.
struct Movetext<W> {
    output: W,
    column: usize,
    /// The last word, held back in case a `)` joins it.
    word: String,
    /// The next word gets a `(` in front.
    opens_variation: bool,
    /// Black's move gets its number only when something has come between it and White's.
    needs_number: bool,
}

impl<W: Write> Movetext<W> {
    fn tree(&mut self, record: &GameTree) -> fmt::Result {
        self.annotations(record, NodeId::ROOT)?;
        let mut tasks = vec![Task::After(NodeId::ROOT, record.start().clone())];
        while let Some(task) = tasks.pop() {
            match task {
                Task::After(node, position) => {
                    if let Some(&main) = record.children(node).first() {
                        tasks.push(Task::After(main, self.play(record, main, &position)?));
                        tasks.push(Task::Variation(node, 1, position));
                    }
                }
                Task::Variation(node, index, position) => {
                    if let Some(&first) = record.children(node).get(index) {
                        self.opens_variation = true;
                        self.needs_number = true;
                        let after = Task::After(first, self.play(record, first, &position)?);
                        tasks.extend([
                            Task::Variation(node, index + 1, position),
                            Task::CloseVariation,
                            after,
                        ]);
                    }
                }
                Task::CloseVariation => {
                    // A long run of brackets has to break somewhere.
                    if self.word.len() >= LINE_WIDTH {
                        self.flush()?;
                    }
                    self.word.push(')');
                    self.needs_number = true;
                }
            }
        }
        Ok(())
    }

    /// Writes the move to `node` with its notes, and returns the position after it.
    fn play(
        &mut self,
        record: &GameTree,
        node: NodeId,
        before: &Position,
    ) -> Result<Position, fmt::Error> {
        let played = record.move_to(node).ok_or(fmt::Error)?;
        self.comments(&record.notes(node).before)?;
        if std::mem::take(&mut self.needs_number) || before.turn() == Color::White {
            self.word(&format!("{} {}", before.move_number(), before.san(played)))?;
        } else {
            self.word(&before.san(played))?;
        }
        self.annotations(record, node)?;
        Ok(before.after(played))
    }

    fn annotations(&mut self, record: &GameTree, node: NodeId) -> fmt::Result {
        let notes = record.notes(node);
        notes.nags.iter().try_for_each(|nag| self.word(&format!("${}", nag.0)))?;
        self.comments(&notes.comments)
    }

    fn comments(&mut self, comments: &[Comment]) -> fmt::Result {
        for comment in comments {
            self.word("{")?;
            let mut rest = comment.as_str();
            while !rest.is_empty() {
                rest = self.comment_piece(rest)?.trim_start();
            }
            self.word("}")?;
            self.needs_number = true;
        }
        Ok(())
    }

    /// Writes the word or the command that `text` starts with, and returns the rest.
    fn comment_piece<'a>(&mut self, text: &'a str) -> Result<&'a str, fmt::Error> {
        let word_end = |from: usize| text[from..].find(' ').map_or(text.len(), |len| from + len);
        let (word, after_word) = text.split_at(word_end(0));
        if !word.starts_with("[%") {
            return self.comment_word(word).map(|()| after_word);
        }
        // A command is safer in one piece.
        let command_len = text.bytes().take(LINE_WIDTH).position(|byte| byte == b']');
        let (command, after) = text.split_at(command_len.map_or(word.len(), word_end));
        if command_len.is_some() && command.len() <= LINE_WIDTH {
            return self.comment_word(command).map(|()| after);
        }
        // Other programs cannot read a list of arrows or squares with a line break in it.
        let (list, after) = text.split_at(word_end((word.len() + 1).min(text.len())));
        match list[word.len()..].trim_start().strip_suffix(']') {
            Some(list) if matches!(word, "[%cal" | "[%csl") => {
                for part in list.split(',').collect::<Vec<_>>().chunks(SHAPES_IN_A_COMMAND) {
                    self.comment_word(&format!("{word} {}]", part.join(",")))?;
                }
                Ok(after)
            }
            _ => self.comment_word(word).map(|()| after_word),
        }
    }

    /// At the start of a line `[` and `%` could pass for a tag and an escape, so such a word stays
    /// with the one before it where both fit.
    fn comment_word(&mut self, word: &str) -> fmt::Result {
        if word.starts_with(['[', '%']) && self.word.len() + 1 + word.len() <= LINE_WIDTH {
            self.word.extend([" ", word]);
            Ok(())
        } else if word.starts_with(['[', '%']) && !word.starts_with("[%") {
            self.word(&format!(" {word}"))
        } else {
            self.word(word)
        }
    }

    fn word(&mut self, word: &str) -> fmt::Result {
        self.flush()?;
        self.word.extend(std::mem::take(&mut self.opens_variation).then_some('('));
        self.word.push_str(word);
        Ok(())
    }

    fn flush(&mut self) -> fmt::Result {
        let word = std::mem::take(&mut self.word);
        let width = word.chars().count();
        if self.column > 0 && width > 0 {
            let fits = self.column + 1 + width <= LINE_WIDTH;
            self.output.write_char(if fits { ' ' } else { '\n' })?;
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.column += width;
        self.output.write_str(&word)
    }
}
