//! Reading other people's text, and making it harmless.

use std::borrow::Cow;
use std::io::{self, Read};

use crate::decode;

/// `text` with everything that would steer a terminal written out as an escape.
///
/// ```
/// assert_eq!(cli_support::text::printable("é\u{1b}[2J\n"), r"é\u{1b}[2J\n");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    escape(text, is_printable, |character| character.escape_default().collect())
}

/// `json` with the same meaning, and with escapes for the control codes that JSON allows bare.
///
/// ```
/// assert_eq!(cli_support::text::printable_json("[\n\"\u{9b}\"]"), "[\n\"\\u009b\"]");
/// ```
pub fn printable_json(json: &str) -> Cow<'_, str> {
    let stays = |character| is_printable(character) || character == '\n';
    escape(json, stays, |character| format!("\\u{:04x}", u32::from(character)))
}

fn escape(text: &str, stays: impl Fn(char) -> bool, spell: fn(char) -> String) -> Cow<'_, str> {
    if text.chars().all(&stays) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if stays(character) {
            shown.push(character);
        } else {
            shown.push_str(&spell(character));
        }
    }
    Cow::Owned(shown)
}

/// Whether `character` is not a control code, a line separator or a change of writing direction.
pub fn is_printable(character: char) -> bool {
    !character.is_control()
        && !matches!(
            character,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
        )
}

/// UTF-8 text, or UTF-16 after a byte-order mark.
///
/// # Errors
///
/// `FileTooLarge` past `max_bytes`, and `InvalidData` on what is not such text.
pub fn read_text(reader: impl Read, max_bytes: usize) -> io::Result<String> {
    let mut bytes = Vec::new();
    decode::stream(reader, None).take(max_bytes as u64 + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len(), max_bytes)?;
    String::from_utf8(bytes)
        .map_err(|_| io::Error::new(io::ErrorKind::InvalidData, "it is not UTF-8 text"))
}

pub(crate) fn check_size(bytes: usize, max_bytes: usize) -> io::Result<()> {
    if bytes > max_bytes {
        let message = format!("the file is too large: the limit is {} MiB", max_bytes >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_and_overrides_become_visible() {
        assert_eq!(printable("a\u{202e}b\u{9b}\t\u{7f}"), r"a\u{202e}b\u{9b}\t\u{7f}");
        assert!(matches!(printable("Zoë \"蛇\" \\"), Cow::Borrowed(_)));
    }
}
