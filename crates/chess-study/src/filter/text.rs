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
pub struct NamePattern(String);

/// A comma at the end ends the word, so that `Li,` does not find Lindgren.
impl From<&str> for NamePattern {
    fn from(typed: &str) -> Self {
        Self(fold(typed) + if typed.trim_end().ends_with(',') { " " } else { "" })
    }
}

impl NamePattern {
    /// Whether it is in `name`, as that is written or the other way round: `Tomas Vale` finds
    /// `Vale, Tomas`, and the reverse.
    pub fn matches(&self, name: &str) -> bool {
        let folded = fold(name);
        if !self.0.contains(' ') {
            return folded.contains(&self.0);
        }
        let halves = name.split_once(',').or_else(|| name.trim().rsplit_once(' '));
        let is_in = |folded: String| (folded + " ").contains(&self.0);
        is_in(folded)
            || halves.is_some_and(|(first, second)| is_in(fold(&format!("{second} {first}"))))
    }
}

/// Whether `part` is in `text` without splitting a number: round `1` is not in round `12`.
pub(super) fn contains_whole_numbers(text: &str, part: &str) -> bool {
    let splits_number = |at: usize| {
        let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        at > 0 && is_digit(at - 1) && is_digit(at)
    };
    text.match_indices(part).any(|(at, _)| !splits_number(at) && !splits_number(at + part.len()))
}
