//! Comparing text as people do, whatever its case, accents and punctuation.

/// `text` in lower-case ASCII, with one space between its words: `Ljubojević,L.` gives
/// `ljubojevic l`, and `King's Indian` gives `kings indian`.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    let mut is_between_words = false;
    for byte in deunicode::deunicode_with_tofu_cow(text, "?").bytes() {
        match byte {
            b'\'' | b'`' => {}
            ..=b' ' | b',' | b'.' | b'-' | b':' => is_between_words = !folded.is_empty(),
            _ => {
                if std::mem::take(&mut is_between_words) {
                    folded.push(' ');
                }
                folded.push(byte.to_ascii_lowercase().into());
            }
        }
    }
    folded
}

/// A part of a player's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamePattern {
    folded: String,
    /// The [`letter_set`] of `folded`.
    letters: u32,
}

/// A comma at the end ends the word, so that `Li,` does not find Lindgren.
impl From<&str> for NamePattern {
    fn from(typed: &str) -> Self {
        let folded = fold(typed) + if typed.trim_end().ends_with(',') { " " } else { "" };
        Self { letters: letter_set(&folded), folded }
    }
}

impl NamePattern {
    /// Whether it is in `name`, as that is written or the other way round: `Tomas Vale` finds
    /// `Vale, Tomas`, and the reverse.
    pub fn matches(&self, name: &str) -> bool {
        // Most names lack a letter of it, which is much quicker to see than to fold them.
        if name.is_ascii() && self.letters & !letter_set(name) != 0 {
            return false;
        }
        let folded = fold(name);
        if !self.folded.contains(' ') {
            return folded.contains(&self.folded);
        }
        let halves = name.split_once(',').or_else(|| name.trim().rsplit_once(' '));
        let is_in = |folded: String| (folded + " ").contains(&self.folded);
        is_in(folded)
            || halves.is_some_and(|(first, second)| is_in(fold(&format!("{second} {first}"))))
    }
}

/// A bit for each letter of ASCII `text`, the same in either case. Other characters share those
/// bits, and a space has none.
fn letter_set(text: &str) -> u32 {
    text.bytes().fold(0, |set, byte| set | 1 << (byte & 31)) & !1
}

/// Whether `part` is in `text` without splitting a number: round `1` is not in round `12`.
pub(super) fn contains_whole_numbers(text: &str, part: &str) -> bool {
    let splits_number = |at: usize| {
        let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        at > 0 && is_digit(at - 1) && is_digit(at)
    };
    text.match_indices(part).any(|(at, _)| !splits_number(at) && !splits_number(at + part.len()))
}
