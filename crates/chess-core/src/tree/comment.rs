//! The text between braces: words for people, and commands for programs.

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
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(is_code, " ");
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
        let commands: Vec<String> =
            self.command_texts().map(|command| format!("[%{command}]")).collect();
        (!commands.is_empty()).then(|| Self::new(&commands.join(" ")))
    }

    /// What follows the name in each `[%name ...]` command.
    pub(super) fn arguments(&self, name: &str) -> impl Iterator<Item = &str> {
        self.command_texts().filter_map(move |command| argument_of(name, command))
    }

    /// Removes each `[%name ...]` command, and says whether anything is left.
    pub(super) fn remove_command(&mut self, name: &str) -> bool {
        if self.arguments(name).next().is_some() {
            *self = self.without(|command| argument_of(name, command).is_some());
        }
        !self.0.is_empty()
    }

    /// What stands between each `[%` and its `]`.
    fn command_texts(&self) -> impl Iterator<Item = &str> {
        let parts = self.0.split("[%").skip(1);
        parts.filter_map(|part| part.split_once(']')).map(|(command, _)| command)
    }

    /// The comment without the commands that `is_unwanted` picks.
    fn without(&self, is_unwanted: impl Fn(&str) -> bool) -> Self {
        let mut parts = self.0.split("[%");
        let mut rest = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            match part.split_once(']') {
                Some((command, after)) if is_unwanted(command) => join_over_gap(&mut rest, after),
                _ => rest.extend(["[%", part]),
            }
        }
        Self::new(&rest)
    }
}

fn argument_of<'a>(name: &str, command: &'a str) -> Option<&'a str> {
    Some(command.strip_prefix(name)?.strip_prefix(char::is_whitespace)?.trim())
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
