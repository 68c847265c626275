//! A player's name in eight bytes, which still tell whether two spellings contradict each other.

use super::hash_of;
use crate::filter::fold;

/// How many letters of the first given name are kept. The next name's initial follows them.
const LETTERS: usize = 7;
const BITS_A_LETTER: usize = 5;
const SURNAME_SHIFT: usize = (LETTERS + 1) * BITS_A_LETTER;

/// A hash of the surname above the start of the given names. Whatever is unknown is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Player(u64);

impl Player {
    /// Reads `Vale, Tomas`, `Vale,T`, `Vale T.` and `Tomas Vale`. Names such as `Wen Liang` are
    /// written in both orders, so the second of the two readings has its halves exchanged.
    pub(super) fn readings(name: &str) -> [Self; 2] {
        let (surname, given) = if name.contains(|letter: char| letter.is_ascii_digit()) {
            // An engine with its version, or a user name. Neither is ever shortened.
            (fold(name), String::new())
        } else if let Some((surname, given)) = name.split_once(',') {
            (fold(surname), fold(given))
        } else {
            let mut words = fold(name);
            let last = words.split_off(words.rfind(' ').map_or(0, |space| space + 1));
            words.pop();
            if is_initial(&last) && !words.is_empty() { (words, last) } else { (last, words) }
        };
        if matches!(&*surname, "" | "?" | "nn") && given.is_empty() {
            return [Self::default(); 2];
        }
        let usual = Self::new(&surname, &given);
        [usual, if given.len() > 1 { Self::new(&given, &surname) } else { usual }]
    }

    fn new(surname: &str, given: &str) -> Self {
        let (first, second) = given.split_once(' ').unwrap_or((given, ""));
        let letters = first.bytes().take(LETTERS).enumerate();
        let letters = letters.chain(second.bytes().next().map(|initial| (LETTERS, initial)));
        let code = |letter: u8| u64::from(1 + letter % 31);
        let given = letters.map(|(place, letter)| code(letter) << (place * BITS_A_LETTER));
        Self((hash_of(surname) | 1) << SURNAME_SHIFT | given.sum::<u64>())
    }

    /// The hash of the surname; 0 if the player is unknown.
    pub(super) fn surname(self) -> u64 {
        self.0 >> SURNAME_SHIFT
    }

    /// Whether a name that has these `readings` may be this player's.
    pub(super) fn may_be(self, [usual, exchanged]: [Self; 2]) -> bool {
        let has_given_name = self.letter(1) != 0;
        self.agrees_with(usual) || (has_given_name && self.agrees_with(exchanged))
    }

    fn agrees_with(self, other: Self) -> bool {
        let agree = |one: u64, other: u64| one == 0 || other == 0 || one == other;
        agree(self.surname(), other.surname())
            && (0..=LETTERS).all(|place| agree(self.letter(place), other.letter(place)))
    }

    fn letter(self, place: usize) -> u64 {
        self.0 >> (place * BITS_A_LETTER) & ((1 << BITS_A_LETTER) - 1)
    }
}

fn is_initial(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'z'])
}
