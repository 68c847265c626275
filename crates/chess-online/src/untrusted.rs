//! Text from a site, made fit for a terminal.

use cli_support::text::printable;

/// More than the 140 characters of a line of chat.
const MAX_CHARACTERS: usize = 200;

/// The start of `text`, with its control codes spelt out.
pub(crate) fn shown(text: &str) -> String {
    let mut start: String = text.chars().take(MAX_CHARACTERS).collect();
    if start.len() < text.len() {
        start.push_str("...");
    }
    printable(&start).into_owned()
}
