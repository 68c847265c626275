//! A mode's typed commands, in one table that parsing, suggestions and help all come from.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use chess_core::Color;

/// Reads what follows a command's word. It is never given blank text.
type ArgumentParser<C> = fn(&str) -> Result<C>;

/// One command: its words, what it may take after them, and its help.
#[derive(Clone, Debug)]
pub struct Entry<C> {
    name: &'static str,
    aliases: &'static [&'static str],
    /// What the word means with nothing after it.
    alone: Option<C>,
    /// What help calls the argument, and how that is read.
    argument: Option<(&'static str, ArgumentParser<C>)>,
    /// Without any, the entry shares the row of the one above.
    help: Option<&'static str>,
}

impl<C> Entry<C> {
    /// A word that means `command`.
    pub fn word(name: &'static str, command: C) -> Self {
        Self { name, aliases: &[], alone: Some(command), argument: None, help: None }
    }

    /// A word that needs an `argument`, such as `note TEXT`.
    pub fn with(name: &'static str, argument: &'static str, parse: ArgumentParser<C>) -> Self {
        Self { name, aliases: &[], alone: None, argument: Some((argument, parse)), help: None }
    }

    /// Lets a [`word`](Self::word) take an `argument` too, such as `moves [SQUARE]`.
    pub fn or_with(self, argument: &'static str, parse: ArgumentParser<C>) -> Self {
        Self { argument: Some((argument, parse)), ..self }
    }

    /// Other words for the same, which help does not list.
    pub fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// Starts a row of the help. Entries that follow without one are listed in the same row.
    pub fn help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }

    fn spelling(&self) -> String {
        match (&self.alone, self.argument) {
            (_, None) => self.name.to_owned(),
            (None, Some((argument, _))) => format!("{} {argument}", self.name),
            (Some(_), Some((argument, _))) => format!("{} [{argument}]", self.name),
        }
    }

    fn has_word(&self, word: &str) -> bool {
        self.name == word || self.aliases.contains(&word)
    }
}

/// What a table makes of a line.
#[derive(Debug)]
pub enum Parsed<C> {
    /// The command, or what is wrong with its argument.
    Command(Result<C>),
    /// The word is known, but it lacks an argument or takes none.
    Misused(anyhow::Error),
    /// The first word is none of the table's.
    Unknown,
}

/// The commands that can be typed in one mode.
#[derive(Clone, Debug)]
pub struct CommandTable<C> {
    /// Rows of help for lines that are no commands, such as moves.
    examples: Vec<(&'static str, &'static str)>,
    entries: Vec<Entry<C>>,
}

impl<C: Clone> CommandTable<C> {
    /// A table whose help lists `entries` in this order.
    pub fn new(entries: impl IntoIterator<Item = Entry<C>>) -> Self {
        Self { examples: Vec::new(), entries: entries.into_iter().collect() }
    }

    /// Adds a row at the head of the help, for lines that are no commands.
    pub fn example(mut self, example: &'static str, help: &'static str) -> Self {
        self.examples.push((example, help));
        self
    }

    /// This table, and then the entries of `other`.
    pub fn chain(mut self, other: Self) -> Self {
        self.entries.extend(other.entries);
        self
    }

    /// Reads `line`, whose first word may be in any case.
    pub fn parse(&self, line: &str) -> Parsed<C> {
        let (word, argument) = split(line);
        let Some(entry) = self.entries.iter().find(|entry| entry.has_word(&word)) else {
            return Parsed::Unknown;
        };
        match (argument, &entry.alone, entry.argument) {
            (None, Some(command), _) => Parsed::Command(Ok(command.clone())),
            (None, None, _) => Parsed::Misused(anyhow!("type it as: {}", entry.spelling())),
            (Some(text), _, Some((_, parse))) => Parsed::Command(parse(text)),
            (Some(_), _, None) => Parsed::Misused(anyhow!("`{word}` takes nothing after it")),
        }
    }

    /// Whether the command on `line` takes `TEXT`: the user's own words, whose layout counts.
    pub fn takes_text(&self, line: &str) -> bool {
        let (word, _) = split(line);
        let entry = self.entries.iter().find(|entry| entry.has_word(&word));
        entry.is_some_and(|entry| matches!(entry.argument, Some(("TEXT", _))))
    }

    /// The main word of each command.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.entries.iter().map(|entry| entry.name)
    }

    /// The help, as rows of spellings and their meaning.
    pub fn help(&self) -> Vec<(String, String)> {
        let examples = self.examples.iter();
        let mut rows: Vec<_> = examples.map(|&(text, help)| (text.into(), help.into())).collect();
        for entries in self.entries.chunk_by(|_, next| next.help.is_none()) {
            let spellings: Vec<String> = entries.iter().map(Entry::spelling).collect();
            rows.push((spellings.join(", "), entries[0].help.unwrap_or_default().to_owned()));
        }
        rows
    }
}

/// The one of `names` that the first word of `line` nearly spells.
pub(crate) fn suggestion<'a>(line: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let (word, _) = split(line);
    let distance = |name: &&str| {
        if name.starts_with(&word) { 0 } else { strsim::damerau_levenshtein(&word, name) }
    };
    let nearest = names.min_by_key(distance)?;
    let is_near = distance(&nearest) <= nearest.len() / 3;
    is_near.then_some(nearest)
}

/// The first word of `line` in lower case, and whatever follows it.
pub(crate) fn split(line: &str) -> (String, Option<&str>) {
    let line = line.trim();
    match line.split_once(char::is_whitespace) {
        Some((word, rest)) => (word.to_lowercase(), Some(rest.trim_start())),
        None => (line.to_lowercase(), None),
    }
}

/// A path as it would be typed to a shell: perhaps in quotes, perhaps from `~`.
pub(crate) fn path(text: &str) -> PathBuf {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    let text = inside('"').or_else(|| inside('\'')).unwrap_or(text);
    match text.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => text.into(),
    }
}

/// The side that `text` names, in full or by its initial.
pub(crate) fn side(text: &str) -> Result<Color> {
    match text.trim().to_lowercase().as_str() {
        "white" | "w" => Ok(Color::White),
        "black" | "b" => Ok(Color::Black),
        _ => bail!("the sides are `white` and `black`"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone, Debug, PartialEq, Eq)]
    enum Command {
        Undo,
        Note(String),
        Save(Option<PathBuf>),
    }

    fn table() -> CommandTable<Command> {
        CommandTable::new([
            Entry::word("undo", Command::Undo).aliases(&["takeback"]).help("Step back."),
            Entry::with("note", "TEXT", |text| Ok(Command::Note(text.into()))).help("Write."),
            Entry::word("save", Command::Save(None))
                .or_with("FILE", |text| Ok(Command::Save(Some(path(text))))),
        ])
    }

    fn parse(line: &str) -> Option<Result<Command, String>> {
        match table().parse(line) {
            Parsed::Command(command) => Some(Ok(command.unwrap())),
            Parsed::Misused(error) => Some(Err(error.to_string())),
            Parsed::Unknown => None,
        }
    }

    #[test]
    fn lines_are_read_as_people_type_them() {
        for (line, expected) in [
            (" UNDO\r", Command::Undo),
            ("takeback", Command::Undo),
            ("Note  Two Words ", Command::Note("Two Words".into())),
            ("save", Command::Save(None)),
            ("save \"my game.pgn\"", Command::Save(Some("my game.pgn".into()))),
        ] {
            assert_eq!(parse(line), Some(Ok(expected)));
        }
        assert_eq!(parse("undo 3"), Some(Err("`undo` takes nothing after it".into())));
        assert_eq!(parse("note"), Some(Err("type it as: note TEXT".into())));
        assert_eq!(parse("Nf3"), None);
    }

    #[test]
    fn a_slip_is_traced_to_its_command() {
        let meant = ["udno", "s", "Zf3"].map(|line| suggestion(line, table().names()));
        assert_eq!(meant, [Some("undo"), Some("save"), None]);
    }

    #[test]
    fn an_entry_without_help_shares_the_row_above() {
        let rows = table().example("e4", "Move.").help();
        let spellings: Vec<&str> = rows.iter().map(|(spelling, _)| spelling.as_str()).collect();
        assert_eq!(spellings, ["e4", "undo", "note TEXT, save [FILE]"]);
    }
}
