//! The text between braces: words for people, and commands for programs.

use std::ops::Range;

/// The longest line of a note, which leaves room for its brackets in a line of PGN.
const NOTE_WIDTH: usize = 75;
/// How a command starts.
const START: &str = "[%";

/// The text of a comment, with its own lines and spacing.
///
/// It has no control code but line feeds and tabs. Only one of a single line, which can be written
/// after a `;`, may hold a `}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment(String);

impl Comment {
    /// A comment as a file has it, in which commands such as `[%clk 0:03:00]` count.
    pub fn new(text: &str) -> Self {
        if is_plain(text) || !text.contains(char::is_control) {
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
        let commands: Vec<&str> = command_spans(&self.0).map(|span| &self.0[span]).collect();
        (!commands.is_empty()).then(|| Self::new(&commands.join(" ")))
    }

    /// The two parts of each `[%name argument]` command.
    pub fn names_and_arguments(&self) -> impl Iterator<Item = (&str, &str)> {
        command_spans(&self.0).filter_map(|span| name_and_argument(&self.0[span]))
    }

    /// What follows the name in each `[%name ...]` command.
    pub fn arguments(&self, name: &str) -> impl Iterator<Item = &str> {
        Self::arguments_in(&self.0, name)
    }

    /// The same for the `text` of a comment in a file, for reading many games without their trees.
    #[inline]
    pub fn arguments_in<'a>(text: &'a str, name: &str) -> impl Iterator<Item = &'a str> {
        // Testing the name first spares the search for the end of every other command.
        let starts =
            command_starts(text).filter(move |start| text[start + START.len()..].starts_with(name));
        starts.filter_map(move |start| argument_of(name, &text[command_span(text, start)?]))
    }

    /// Removes each `[%name ...]` command, and says whether anything is left.
    pub(super) fn remove_command(&mut self, name: &str) -> bool {
        if self.arguments(name).next().is_some() {
            *self = self.without(|command| argument_of(name, command).is_some());
        }
        !self.0.is_empty()
    }

    /// The comment without the commands that `is_unwanted` picks.
    fn without(&self, is_unwanted: impl Fn(&str) -> bool) -> Self {
        let text = self.as_str();
        let start_of = |span: Option<&Range<usize>>| span.map_or(text.len(), |span| span.start);
        let mut unwanted =
            command_spans(text).filter(|span| is_unwanted(&text[span.clone()])).peekable();
        let mut kept = text[..start_of(unwanted.peek())].to_owned();
        while let Some(span) = unwanted.next() {
            join_over_gap(&mut kept, &text[span.end..start_of(unwanted.peek())]);
        }
        Self::new(&kept)
    }
}

/// Whether `text` is lines of printable ASCII with no `}`, as a server's comment on each move is.
fn is_plain(text: &str) -> bool {
    let is_plain = |byte| matches!(byte, b' '..=b'|' | b'~' | b'\n');
    // With no early exit, the loop takes many bytes at a time.
    text.bytes().fold(true, |all, byte| all & is_plain(byte))
}

/// Where each `[%` is. A comment may be megabytes long, and `memchr` hurries through it.
#[inline]
fn command_starts(text: &str) -> impl Iterator<Item = usize> {
    memchr::memchr_iter(b'[', text.as_bytes()).filter(|&at| text[at..].starts_with(START))
}

/// The command at `start`, with its brackets. A `[%` that is not closed before the next is prose.
#[inline]
fn command_span(text: &str, start: usize) -> Option<Range<usize>> {
    let rest = &text[start + START.len()..];
    let mut brackets = memchr::memchr2_iter(b']', b'[', rest.as_bytes());
    let end = brackets.find(|&at| rest[at..].starts_with(']') || rest[at..].starts_with(START))?;
    rest[end..].starts_with(']').then_some(start..start + START.len() + end + 1)
}

fn command_spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    command_starts(text).filter_map(|start| command_span(text, start))
}

/// The two parts of `[%name argument]`.
#[inline]
fn name_and_argument(command: &str) -> Option<(&str, &str)> {
    let inside = command.strip_prefix(START)?.strip_suffix(']')?;
    let (name, argument) = inside.split_once(char::is_whitespace)?;
    Some((name, argument.trim()))
}

/// What follows the name in `command`, if that is `[%name ...]`.
#[inline]
fn argument_of<'a>(name: &str, command: &'a str) -> Option<&'a str> {
    let (found, argument) = name_and_argument(command)?;
    (found == name).then_some(argument)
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
