//! The text between braces: words for people, and commands for programs.

use std::ops::Range;

/// The longest line of a note, which leaves room for its brackets in a line of PGN.
const NOTE_WIDTH: usize = 75;

/// The text of a comment, with its own lines and spacing.
///
/// It has no control code but line feeds and tabs. Only one of a single line, which can be written
/// after a `;`, may hold a `}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment(String);

impl Comment {
    /// A comment as a file has it, in which commands such as `[%clk 0:03:00]` count.
    pub fn new(text: &str) -> Self {
        if !text.contains(char::is_control) {
            return Self(text.trim_ascii().to_owned());
        }
        let is_code = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
        let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
        if text.contains(is_code) {
            // With blanks for its codes a line may pass for a tag, and a `{` after one ends a game.
            text = text.replace(is_code, " ").replace('{', "(");
        }
        let text = text.trim_ascii();
        Self(if text.contains('\n') { text.replace('}', ")") } else { text.to_owned() })
    }

    /// A player's own words. Braces become round brackets, and `[%` gets a space between, so that
    /// no program takes any of it for a command. A long note with no lines of its own is given some.
    pub fn from_note(text: &str) -> Self {
        let Self(mut text) = Self::new(&text.replace('{', "(").replace('}', ")"));
        text = text.replace("[%", "[ %");
        if !text.contains('\n') {
            text = wrap(&text);
        }
        // At the start of a line these could pass for a tag and an escape.
        Self(text.replace("\n[", "\n [").replace("\n%", "\n %"))
    }

    /// The whole text, commands included.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The text that is meant for people, as it is written: everything but the `[%...]` commands.
    pub fn prose_as_written(&self) -> String {
        self.without(|_| true).0
    }

    /// That text on one line, with single spaces, to be shown.
    pub fn prose(&self) -> String {
        self.prose_as_written().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The `[%...]` commands without the [prose](Self::prose), if there are any.
    pub fn commands(&self) -> Option<Self> {
        let commands: Vec<&str> = self.command_spans().map(|span| &self.0[span]).collect();
        (!commands.is_empty()).then(|| Self::new(&commands.join(" ")))
    }

    /// What follows the name in each `[%name ...]` command.
    pub fn arguments(&self, name: &str) -> impl Iterator<Item = &str> {
        self.command_spans().filter_map(move |span| argument_of(name, &self.0[span]))
    }

    /// Removes each `[%name ...]` command, and says whether anything is left.
    pub(super) fn remove_command(&mut self, name: &str) -> bool {
        if self.arguments(name).next().is_some() {
            *self = self.without(|command| argument_of(name, command).is_some());
        }
        !self.0.is_empty()
    }

    /// Where each command is, with its brackets. A `[%` that is not closed before the next is prose.
    fn command_spans(&self) -> impl Iterator<Item = Range<usize>> {
        let bytes = self.0.as_bytes();
        // A comment may be megabytes long, and `memchr` hurries through it.
        let before_percents = memchr::memchr_iter(b'%', bytes).filter_map(|at| at.checked_sub(1));
        let mut starts = before_percents.filter(|&at| bytes[at] == b'[').peekable();
        std::iter::from_fn(move || {
            loop {
                let start = starts.next()?;
                let limit = starts.peek().copied().unwrap_or(bytes.len());
                if let Some(bracket) = memchr::memchr(b']', &bytes[start..limit]) {
                    return Some(start..start + bracket + 1);
                }
            }
        })
    }

    /// The comment without the commands that `is_unwanted` picks.
    fn without(&self, is_unwanted: impl Fn(&str) -> bool) -> Self {
        let text = self.as_str();
        let start_of = |span: Option<&Range<usize>>| span.map_or(text.len(), |span| span.start);
        let mut unwanted =
            self.command_spans().filter(|span| is_unwanted(&text[span.clone()])).peekable();
        let mut kept = text[..start_of(unwanted.peek())].to_owned();
        while let Some(span) = unwanted.next() {
            join_over_gap(&mut kept, &text[span.end..start_of(unwanted.peek())]);
        }
        Self::new(&kept)
    }
}

/// What follows the name in `command`, if that is `[%name ...]`.
fn argument_of<'a>(name: &str, command: &'a str) -> Option<&'a str> {
    let inside = command.strip_prefix("[%")?.strip_suffix(']')?;
    Some(inside.strip_prefix(name)?.strip_prefix(char::is_whitespace)?.trim())
}

/// Appends `after` to `text`. Of the blanks on both sides, those with more line breaks stay.
fn join_over_gap(text: &mut String, after: &str) {
    let words_end = text.trim_ascii_end().len();
    let (gap, words) = after.split_at(after.len() - after.trim_ascii_start().len());
    if gap.matches('\n').count() > text[words_end..].matches('\n').count() {
        text.replace_range(words_end.., gap);
    } else if words_end == text.len() {
        text.push(' ');
    }
    text.push_str(words);
}

/// `line` with line breaks in place of some spaces, so that it fits [`NOTE_WIDTH`].
fn wrap(line: &str) -> String {
    let mut text = String::with_capacity(line.len());
    let mut column = 0;
    for (index, word) in line.split(' ').enumerate() {
        let width = word.chars().count();
        if index > 0 && column + 1 + width > NOTE_WIDTH {
            text.push('\n');
            column = 0;
        } else if index > 0 {
            text.push(' ');
            column += 1;
        }
        text.push_str(word);
        column += width;
    }
    text
}
