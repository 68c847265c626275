//! How pieces and answers are spelled in query files.

use std::fmt;

use crate::{Color, Piece, Role};

/// A piece as query files spell it: lower case for White, a capital for Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueryLetter(pub Piece);

impl QueryLetter {
    /// The piece that a letter stands for.
    #[inline]
    pub(crate) fn from_byte(letter: u8) -> Option<Self> {
        /// The piece for each byte, filled in by the compiler. A `match` would make the processor
        /// guess at letters that come in no order, and each wrong guess is slow.
        static PIECES: [Option<QueryLetter>; 256] = {
            let mut table = [None; 256];
            let mut index = 0;
            while index < Role::ALL.len() {
                let white = QueryLetter(Role::ALL[index].of(Color::White));
                let black = QueryLetter(Role::ALL[index].of(Color::Black));
                table[white.to_byte() as usize] = Some(white);
                table[black.to_byte() as usize] = Some(black);
                index += 1;
            }
            table
        };
        PIECES[usize::from(letter)]
    }

    /// The letter, in ASCII.
    pub const fn to_byte(self) -> u8 {
        let capital = self.0.role.letter() as u8;
        match self.0.color {
            Color::White => capital.to_ascii_lowercase(),
            Color::Black => capital,
        }
    }
}

/// The answer to one query. `Display` gives it as an output file has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Two pieces share a square: `Invalid`.
    Invalid,
    /// Nothing stands on the queried square: `-`.
    Empty,
    /// The letter of the piece found, then `y` or `n`.
    Found {
        /// The piece on the queried square.
        piece: Piece,
        /// Whether it attacks a piece of the other colour.
        attacks: bool,
    },
}

impl Answer {
    /// Appends the answer and a newline.
    pub fn write_line(self, output: &mut Vec<u8>) {
        match self {
            Self::Invalid => output.extend_from_slice(b"Invalid\n"),
            Self::Empty => output.extend_from_slice(b"-\n"),
            Self::Found { piece, attacks } => {
                let verdict = if attacks { b'y' } else { b'n' };
                output.extend_from_slice(&[QueryLetter(piece).to_byte(), b' ', verdict, b'\n']);
            }
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Vec::new();
        self.write_line(&mut line);
        formatter.pad(String::from_utf8_lossy(&line).trim_end())
    }
}
