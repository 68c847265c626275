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

/// Text [folded](fold) in each way that it is written without accents: `Mörtel` is both `mortel` and
/// `moertel`. It sorts by the first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Folded(
    /// A spelling on each line.
    Box<str>,
);

impl Folded {
    /// The spellings of `text`.
    pub fn new(text: &str) -> Self {
        let mut spellings = fold(text);
        if !text.is_ascii() {
            let spelt_out = fold(&spell_out_umlauts(text));
            if spelt_out != spellings {
                spellings = format!("{spellings}\n{spelt_out}");
            }
        }
        Self(spellings.into())
    }

    /// Whether the text had nothing but blanks and punctuation.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether some spelling of `part` is in some spelling of this.
    pub fn contains(&self, part: &Self) -> bool {
        part.spellings().any(|part| self.0.contains(part))
    }

    /// Whether the two have a spelling in common.
    pub fn is(&self, other: &Self) -> bool {
        self.spellings().any(|one| other.spellings().any(|other| one == other))
    }

    pub(super) fn spellings(&self) -> impl Iterator<Item = &str> {
        self.0.split('\n')
    }
}

fn spell_out_umlauts(text: &str) -> String {
    let mut spelt_out = String::with_capacity(text.len());
    for letter in text.chars().flat_map(char::to_lowercase) {
        match letter {
            'ä' => spelt_out.push_str("ae"),
            'ö' | 'ø' => spelt_out.push_str("oe"),
            'ü' => spelt_out.push_str("ue"),
            'å' => spelt_out.push_str("aa"),
            // The same marks, written after their letters.
            '\u{308}' => spelt_out.push('e'),
            '\u{30A}' => spelt_out.push('a'),
            other => spelt_out.push(other),
        }
    }
    spelt_out
}

/// A part of a player's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamePattern {
    /// Each way that it is [`Folded`].
    spellings: Vec<String>,
    /// The [`letter_set`] that they all have.
    letters: u32,
}

/// A comma at the end ends the word, so that `Li,` does not find Lindgren.
impl From<&str> for NamePattern {
    fn from(typed: &str) -> Self {
        let end = if typed.trim_end().ends_with(',') { " " } else { "" };
        let spellings: Vec<_> =
            Folded::new(typed).spellings().map(|it| format!("{it}{end}")).collect();
        let letters = spellings.iter().fold(u32::MAX, |common, it| common & letter_set(it));
        Self { spellings, letters }
    }
}

impl NamePattern {
    /// Whether it is in `name`, as that is written or the other way round: `Tomas Vale` finds
    /// `Vale, Tomas`, and the reverse.
    pub fn matches(&self, name: &str) -> bool {
        // Most names lack a letter of it, which is much quicker to see than to fold them.
        if name.is_ascii() {
            self.letters & !letter_set(name) == 0 && self.is_in_either_order(name)
        } else {
            self.is_in_either_order(name) || self.is_in_either_order(&spell_out_umlauts(name))
        }
    }

    fn is_in_either_order(&self, name: &str) -> bool {
        let is_in = |folded: &str| self.spellings.iter().any(|part| folded.contains(part));
        if !self.spellings[0].contains(' ') {
            return is_in(&fold(name));
        }
        let halves = name.split_once(',').or_else(|| name.trim().rsplit_once(' '));
        let is_in_words = |name: &str| is_in(&(fold(name) + " "));
        is_in_words(name)
            || halves.is_some_and(|(first, second)| is_in_words(&format!("{second} {first}")))
    }
}

/// A bit for each letter of ASCII `text`, the same in either case. Other characters share those
/// bits, and a space has none.
fn letter_set(text: &str) -> u32 {
    text.bytes().fold(0, |set, byte| set | 1 << (byte & 31)) & !1
}

/// Whether `part` is in `text` without splitting a number: round `1` is not in round `12`.
pub(super) fn contains_whole_numbers(Folded(text): &Folded, part: &Folded) -> bool {
    let splits_number = |at: usize| {
        let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        at > 0 && is_digit(at - 1) && is_digit(at)
    };
    let mut matches = part.spellings().flat_map(|part| text.match_indices(part));
    matches.any(|(at, part)| !splits_number(at) && !splits_number(at + part.len()))
}
