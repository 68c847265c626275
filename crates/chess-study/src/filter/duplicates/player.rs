//! A player's name in twelve bytes, which still tell whether two spellings contradict each other.

use super::hash::hash_of;
use crate::filter::fold;

/// How many letters of the first given name are kept.
const LETTERS: usize = 7;

/// What is remembered of a name. Whatever is unknown is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Player {
    /// Half of a hash.
    surname: u32,
    /// The start of the first given name, and then the initial of the second.
    given: [u8; LETTERS + 1],
}

/// A name as one game spells it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Name {
    pub(super) player: Player,
    /// Names such as `Wen Liang` are written in both orders.
    exchanged: Player,
    /// The whole hash, since half would not tell all of a server's users apart.
    pub(super) surname: u64,
}

impl Name {
    /// Reads `Vale, Tomas`, `Vale,T`, `Vale T.` and `Tomas Vale`.
    pub(super) fn new(name: &str) -> Self {
        let (surname, given) = if name.contains(|letter: char| letter.is_ascii_digit()) {
            // An engine with its version, or a user name. Neither is ever shortened.
            (fold(name), String::new())
        } else if let Some((surname, given)) = name.split_once(',') {
            (fold(surname), fold(given))
        } else {
            let mut words = fold(name);
            let last = words.split_off(words.rfind(' ').map_or(0, |space| space + 1));
            words.pop();
            if last.len() == 1 && !words.is_empty() { (words, last) } else { (last, words) }
        };
        if matches!((&*surname, &*given), ("" | "?" | "nn", "" | "?") | ("n", "n")) {
            return Self::default();
        }
        let surname = without_umlauts(surname);
        let given = without_umlauts(given);
        let surname_hash = hash_of(&surname);
        let player = Player::new(surname_hash, &given);
        let exchanged =
            if given.len() > 1 { Player::new(hash_of(&given), &surname) } else { player };
        Self { player, exchanged, surname: surname_hash }
    }
}

/// A [folded](fold) name without the second letter of `ae`, `oe`, `ue` and `aa`, so that `Moertel`
/// has the spelling that `Mörtel` folds to.
fn without_umlauts(mut name: String) -> String {
    let mut before = ' ';
    name.retain(|letter| {
        let pair = (std::mem::replace(&mut before, letter), letter);
        !matches!(pair, ('a' | 'o' | 'u', 'e') | ('a', 'a'))
    });
    name
}

impl Player {
    fn new(surname_hash: u64, given_names: &str) -> Self {
        let (first, second) = given_names.split_once(' ').unwrap_or((given_names, ""));
        let mut given = [0; LETTERS + 1];
        given[..LETTERS].iter_mut().zip(first.bytes()).for_each(|(kept, letter)| *kept = letter);
        given[LETTERS] = second.bytes().next().unwrap_or(0);
        Self { surname: (surname_hash as u32).max(1), given }
    }

    /// Whether `name` is unknown, or a spelling of this player's.
    pub(super) fn covers(self, name: &Name) -> bool {
        name.player.surname == 0 || self.spelling_in(name).is_some()
    }

    /// Takes on the letters that `name` adds. Once `Vale,T` has turned out to be Tomas, the game is
    /// not Tess's.
    pub(super) fn learn(&mut self, name: &Name) {
        let Some(spelling) = self.spelling_in(name) else { return };
        for (kept, letter) in self.given.iter_mut().zip(spelling.given) {
            *kept = letter.max(*kept);
        }
    }

    /// The reading of `name` that agrees with this player, if one does.
    fn spelling_in(self, name: &Name) -> Option<Self> {
        let has_given_name = self.given[1] != 0;
        if self.agrees_with(name.player) {
            Some(name.player)
        } else if has_given_name && self.agrees_with(name.exchanged) {
            Some(name.exchanged)
        } else {
            None
        }
    }

    fn agrees_with(self, other: Self) -> bool {
        let agree = |(one, other): (u8, u8)| one == 0 || other == 0 || one == other;
        self.surname == other.surname && self.given.into_iter().zip(other.given).all(agree)
    }
}
