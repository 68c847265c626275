//! The text of a move, parsed with no board in sight.

use crate::text::{after_char, after_dash, skip_chars, split_char};
use crate::{Bitboard, CastlingSide, Piece, Role, Square};

/// A move as someone wrote it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WrittenMove {
    pub(super) action: Action,
    /// It has an `x`. The board decides what is captured; this only shows what the writer thought.
    pub(crate) says_capture: bool,
    /// It has a `#`.
    pub(crate) says_mate: bool,
}

/// What the text asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Piece(PieceMove),
    Castle(CastlingSide),
    Pass,
}

/// As much as the text says of a move from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PieceMove {
    /// Absent in coordinates such as `g1f3`, which mean whatever piece stands there.
    pub(super) role: Option<Role>,
    /// The squares it may come from: one, a file, a rank or all.
    pub(super) origins: Bitboard,
    pub(super) to: Square,
    pub(super) promotion: Option<Role>,
}

impl PieceMove {
    /// The origin, if it is written in full.
    #[inline]
    pub(super) fn origin(self) -> Option<Square> {
        self.origins.first().filter(|_| !self.origins.several())
    }
}

impl WrittenMove {
    /// Parses the move that `text` starts with, check marks included, and returns the rest.
    #[inline]
    pub(crate) fn parse_prefix(text: &[u8]) -> Option<(Self, &[u8])> {
        let (mut written, mut rest) = piece_move(text).or_else(|| castle_or_pass(text))?;
        // The `+` of `+-`, `+=` or `+/-` starts a sign instead.
        while let [mark @ (b'+' | b'#'), after @ ..] = rest
            && !matches!((mark, after), (b'+', [b'-' | b'=' | b'/', ..]))
        {
            written.says_mate |= *mark == b'#';
            rest = after;
        }
        Some((written, rest))
    }
}

/// `[role] [file] [rank] [x or -] square [promotion]`.
#[inline]
fn piece_move(text: &[u8]) -> Option<(WrittenMove, &[u8])> {
    let (role, rest) = role(text).map_or((None, text), |(role, rest)| (Some(role), rest));
    let (file, rest) = coordinate(b'a', rest);
    let (rank, after_first) = coordinate(b'1', rest);
    let (says_capture, rest) =
        match after_char(after_first, |mark| matches!(mark, 'x' | 'X' | ':' | '×')) {
            Some(rest) => (true, rest),
            None => (false, strip_dash(after_first)),
        };
    // Only a second square shows that the first was the origin.
    let (file, rank, to, rest) = if let [to_file, to_rank, rest @ ..] = rest
        && let Some(to) = Square::from_name(*to_file, *to_rank)
    {
        (file, rank, to, rest)
    } else {
        (None, None, Square::at(file?, rank?), after_first)
    };
    let (role, file) = match (role, file, rank) {
        (Some(_), ..) | (None, Some(_), Some(_)) => (role, file),
        (None, None, Some(_)) => return None,
        // `d5` is the d-pawn's step, never a capture from another file; `xd5` may be any.
        (None, _, None) => (Some(Role::Pawn), file.or((!says_capture).then_some(to.file()))),
    };
    let origins =
        file.map_or(Bitboard::FULL, Bitboard::file) & rank.map_or(Bitboard::FULL, Bitboard::rank);
    // After a move that cannot promote, an `N` is the sign of a novelty.
    let may_promote = role.is_none_or(|role| role == Role::Pawn) && matches!(to.rank(), 0 | 7);
    let (promotion, rest) =
        if rest.starts_with(b"N") && !may_promote { (None, rest) } else { promotion(rest) };
    let action = Action::Piece(PieceMove { role, origins, to, promotion });
    Some((WrittenMove { action, says_capture, says_mate: false }, rest))
}

/// The file or rank that `text` starts with, if any, counted from the `first` letter or digit.
#[inline]
fn coordinate(first: u8, text: &[u8]) -> (Option<u8>, &[u8]) {
    match text {
        [byte, rest @ ..] if byte.wrapping_sub(first) < 8 => (Some(byte - first), rest),
        _ => (None, text),
    }
}

/// A capital or a figurine.
#[inline]
fn role(text: &[u8]) -> Option<(Role, &[u8])> {
    match text {
        [first, ..] if !first.is_ascii() => figurine(text),
        [letter, rest @ ..] => Some((Role::from_letter(*letter)?, rest)),
        [] => None,
    }
}

/// Either colour's figurine will do: books print one set for both sides.
#[cold]
fn figurine(text: &[u8]) -> Option<(Role, &[u8])> {
    let (figurine, rest) = split_char(text)?;
    let piece = Piece::all().find(|piece| piece.figurine() == figurine)?;
    // A variation selector asks for the text or the emoji form.
    Some((piece.role, skip_chars(rest, |selector| matches!(selector, '\u{FE0E}' | '\u{FE0F}'))))
}

/// `=Q`, `Q`, `q`, `/Q` or `(Q)`.
#[inline]
fn promotion(text: &[u8]) -> (Option<Role>, &[u8]) {
    let in_any_case = |text| {
        role(text).or_else(|| {
            let (letter, rest) = <[u8]>::split_first(text)?;
            Some((Role::from_letter(letter.to_ascii_uppercase())?, rest))
        })
    };
    let found = match text {
        [] | [b' ' | b'\r' | b'\n' | b'+', ..] => None,
        [b'=' | b'/', rest @ ..] => in_any_case(rest),
        [b'(', rest @ ..] => {
            role(rest).and_then(|(role, rest)| Some((role, rest.strip_prefix(b")")?)))
        }
        _ => in_any_case(text),
    };
    found.map_or((None, text), |(role, rest)| (Some(role), rest))
}

#[inline]
fn strip_dash(text: &[u8]) -> &[u8] {
    after_dash(text).unwrap_or(text)
}

/// `O-O` and `O-O-O`, with or without their dashes; or `--`, `Z0` or `0000`.
fn castle_or_pass(text: &[u8]) -> Option<(WrittenMove, &[u8])> {
    /// People also type a zero, or use lower case.
    fn strip_letter_o(text: &[u8]) -> Option<&[u8]> {
        if let [b'O' | b'o' | b'0', rest @ ..] = text { Some(rest) } else { None }
    }
    let (action, rest) = match text {
        [b'-', b'-', rest @ ..] | [b'Z', b'0', rest @ ..] | [b'0', b'0', b'0', b'0', rest @ ..] => {
            (Action::Pass, rest)
        }
        _ => {
            let short = strip_letter_o(strip_dash(strip_letter_o(text)?))?;
            match strip_letter_o(strip_dash(short)) {
                Some(long) => (Action::Castle(CastlingSide::Queenside), long),
                None => (Action::Castle(CastlingSide::Kingside), short),
            }
        }
    };
    Some((WrittenMove { action, says_capture: false, says_mate: false }, rest))
}
