//! Reading a typed line, whichever session it is for.

use std::path::PathBuf;

use crate::board::move_entry::EntryError;

/// The most characters in a line of `play`, and so in a note.
pub const LONGEST_LINE: usize = 4_000;

/// The first word of `line` in lower case, and whatever follows it.
pub fn split(line: &str) -> (String, Option<&str>) {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_lowercase(), Some(rest.trim()).filter(|rest| !rest.is_empty()))
}

/// A path as it would be typed to a shell: perhaps in quotes, perhaps from `~`.
pub fn path(text: &str) -> PathBuf {
    let unquoted =
        ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let text = unquoted.unwrap_or(text);
    match text.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => text.into(),
    }
}

/// Why a line was no move, with the one of `commands` that it may have been meant for.
pub fn refusal<'a>(error: &EntryError, commands: impl IntoIterator<Item = &'a str>) -> String {
    match error {
        EntryError::Unreadable { text, .. } => match nearest(text, commands) {
            Some(meant) => format!("{error}; did you mean `{meant}`?"),
            None => format!("{error} or a command; `help` lists those"),
        },
        _ => error.to_string(),
    }
}

/// The one of `commands` that `text` nearly spells.
pub fn nearest<'a>(text: &str, commands: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = text.split_whitespace().next()?.to_lowercase();
    let distance = |word: &&str| {
        if word.starts_with(&typed) { 0 } else { strsim::damerau_levenshtein(&typed, word) }
    };
    commands.into_iter().min_by_key(distance).filter(|word| distance(word) <= word.len() / 3)
}
