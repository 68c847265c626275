//! The text between braces: words for people, and commands for programs.

/// The text of a comment: words parted by single spaces, with no control code and no `}`, so that
/// it is always safe between braces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment(String);

impl Comment {
    /// A comment as a file has it, in which commands such as `[%clk 0:03:00]` count.
    ///
    /// PGN has no way to escape a `}`, so one becomes `)`.
    pub fn new(text: &str) -> Self {
        let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        Self(words.join(" ").replace('}', ")"))
    }

    /// A player's own words. Braces become round brackets, and `[%` gets a space between, so that
    /// no program takes any of it for a command.
    pub fn from_note(text: &str) -> Self {
        Self::new(&text.replace('{', "(").replace("[%", "[ %"))
    }

    /// The whole text, commands included.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The text that is meant for people: everything but the `[%...]` commands.
    pub fn prose(&self) -> String {
        self.without(|_| true).0
    }

    /// The `[%...]` commands without the [prose](Self::prose), if there are any.
    pub fn commands(&self) -> Option<Self> {
        let commands = self.0.split("[%").skip(1).filter_map(|part| part.split_once(']'));
        let commands: Vec<String> = commands.map(|(command, _)| format!("[%{command}]")).collect();
        (!commands.is_empty()).then(|| Self(commands.join(" ")))
    }

    /// What follows the name in each `[%name ...]` command.
    pub(super) fn arguments(&self, name: &str) -> impl Iterator<Item = &str> {
        let commands = self.0.split("[%").skip(1).filter_map(|part| part.split_once(']'));
        commands.filter_map(move |(command, _)| argument_of(name, command))
    }

    /// Removes each `[%name ...]` command, and says whether anything is left.
    pub(super) fn remove_command(&mut self, name: &str) -> bool {
        if self.arguments(name).next().is_some() {
            *self = self.without(|command| argument_of(name, command).is_some());
        }
        !self.0.is_empty()
    }

    fn without(&self, is_unwanted: impl Fn(&str) -> bool) -> Self {
        let mut parts = self.0.split("[%");
        let mut rest = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            match part.split_once(']') {
                Some((command, after)) if is_unwanted(command) => rest.extend([" ", after]),
                _ => rest.extend(["[%", part]),
            }
        }
        Self::new(&rest)
    }
}

fn argument_of<'a>(name: &str, command: &'a str) -> Option<&'a str> {
    Some(command.strip_prefix(name)?.strip_prefix(' ')?.trim())
}
