//! A short cut through the moves that fill real files: `e4`, `Nf3`, `exd5`, `Rad1+`.
//!
//! Moves come in no order that a processor can predict, so a parser that branches on each letter
//! spends most of its time recovering from wrong guesses. This one takes the word apart by
//! arithmetic and asks one question at the end. Whatever it declines goes to the general parser.

use std::hint::select_unpredictable;

use super::WrittenMove;
use super::written::{Action, PieceMove};
use crate::text::mark_first_below;
use crate::{Bitboard, Role, Square};

impl WrittenMove {
    /// Parses `[role] [file] [x] square [+]` and a blank, and returns the length of the move.
    #[inline]
    pub(crate) fn parse_plain(text: &[u8]) -> Option<(Self, usize)> {
        let window = u64::from_le_bytes(*text.first_chunk()?);
        // Wrapping is harmless: a word too short for an index fails the final test anyway.
        let byte = |at: usize| (window >> (at % 8 * 8)) as u8;

        // The word is taken apart from its end: the `+`, the square, the `x`, and what is left.
        let len = word_len(window);
        let end = len.wrapping_sub(usize::from(byte(len.wrapping_sub(1)) == b'+'));
        let square = end.wrapping_sub(2);
        let says_capture = (square > 0) & (byte(square.wrapping_sub(1)) == b'x');
        let named_role = ROLES[usize::from(byte(0))];
        let role_len = usize::from(named_role.is_some());
        let origin_len = square.wrapping_sub(role_len + usize::from(says_capture));

        // For a pawn's step this is the target's own file, which is just where it comes from.
        let file = byte(role_len).wrapping_sub(b'a');
        let has_file = (origin_len == 1) | (role_len == 0);
        let is_plain = (origin_len <= 1)
            & (!has_file | (file < 8))
            & matches!(byte(len), b' ' | b'\n' | b'\r');
        let to =
            Square::from_name(byte(square), byte(square.wrapping_add(1))).filter(|_| is_plain)?;

        let origins = select_unpredictable(has_file, Bitboard::file(file), Bitboard::FULL);
        let role = Some(named_role.unwrap_or(Role::Pawn));
        let action = Action::Piece(PieceMove { role, origins, to, promotion: None });
        Some((Self { action, says_capture, says_mate: false }, len))
    }
}

/// [`Role::from_letter`] as a table.
static ROLES: [Option<Role>; 256] = {
    let mut table = [None; 256];
    let mut letter = 0;
    while letter < 256 {
        table[letter] = Role::from_letter(letter as u8);
        letter += 1;
    }
    table
};

/// How many bytes come before the first blank or control code; 8 if there is none.
#[inline]
fn word_len(bytes: u64) -> usize {
    mark_first_below(bytes, b'!').trailing_zeros() as usize / 8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_general_parser_on_every_word_it_takes() {
        const LETTERS: &[u8] = b"Nahx18+ =";
        let mut taken = 0;
        for number in 0..LETTERS.len().pow(6) {
            let digits = (0..6).map(|place| number / LETTERS.len().pow(place) % LETTERS.len());
            let text: Vec<u8> = digits.map(|digit| LETTERS[digit]).chain(*b" x").collect();
            if let Some((written, len)) = WrittenMove::parse_plain(&text) {
                assert_eq!(
                    WrittenMove::parse_prefix(&text),
                    Some((written, &text[len..])),
                    "{}",
                    text.escape_ascii()
                );
                taken += 1;
            }
        }
        assert!(taken > 1_000);
    }
}
