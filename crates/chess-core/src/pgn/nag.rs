//! The numbered marks of an annotator.

use std::fmt;
use std::str::FromStr;

use crate::Color;
use crate::notation::{Sign, leading_sign, nag_sign};

/// A Numeric Annotation Glyph. `Display` gives its usual sign where ASCII has one, such as `!?`, or
/// else its words; only a number that has no common meaning stays `$N`.
///
/// ```
/// use chess_core::pgn::Nag;
///
/// assert_eq!("±".parse(), Ok(Nag(16)));
/// assert_eq!([16, 11, 41].map(|nag| Nag(nag).to_string()), ["+/-", "=", "Black attacks"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Nag(pub u8);

/// The text is neither a sign such as `!?` nor `$N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a sign such as !, ?!, += or -+")]
pub struct UnknownSign;

impl Nag {
    /// The NAG that `sign` stands for, in any of its spellings.
    pub fn from_sign(sign: &str) -> Option<Self> {
        match leading_sign(sign.as_bytes())? {
            (Sign::Nag(nag), len) if len == sign.len() => Some(Self(nag)),
            _ => None,
        }
    }

    /// Its usual sign, if it has one in ASCII.
    pub fn sign(self) -> Option<&'static str> {
        let shared = match self.0 {
            11 | 12 => 10,
            45 => 44,
            number => number,
        };
        nag_sign(shared).filter(|sign| sign.is_ascii())
    }

    /// What it means, if it is in the standard or among ChessBase's common ones.
    pub fn words(self) -> Option<String> {
        let number = usize::from(self.0);
        let side = if number % 2 == 0 { Color::White } else { Color::Black };
        match number {
            ..14 => Some(OF_MOVE_OR_POSITION[number].to_owned()),
            14..140 => Some(format!("{side} {}", OF_ONE_SIDE[(number - 14) / 2])),
            _ => CHESSBASE.iter().find(|&&(nag, _)| nag == self.0).map(|&(_, words)| words.into()),
        }
    }
}

impl fmt::Display for Nag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.sign().map(str::to_owned).or_else(|| self.words()) {
            Some(text) => formatter.write_str(&text),
            None => write!(formatter, "${}", self.0),
        }
    }
}

/// Reads a sign or `$N`.
impl FromStr for Nag {
    type Err = UnknownSign;

    fn from_str(text: &str) -> Result<Self, UnknownSign> {
        let numbered = || text.strip_prefix('$')?.parse().ok().map(Self);
        Self::from_sign(text).or_else(numbered).ok_or(UnknownSign)
    }
}

/// `$0` to `$13`.
const OF_MOVE_OR_POSITION: [&str; 14] = [
    "no remark",
    "good move",
    "mistake",
    "excellent move",
    "blunder",
    "interesting move",
    "dubious move",
    "only move",
    "no real alternative",
    "worst move",
    "equal",
    "equal and quiet",
    "equal and lively",
    "unclear",
];

/// `$14` to `$139`, which come in pairs: White's, then Black's.
const OF_ONE_SIDE: [&str; 63] = [
    "is slightly better",
    "is better",
    "is winning",
    "is winning easily",
    "is in zugzwang",
    "has a little more space",
    "has more space",
    "has far more space",
    "is slightly ahead in development",
    "is ahead in development",
    "is far ahead in development",
    "has the initiative",
    "keeps the initiative",
    "attacks",
    "has too little for the material",
    "has compensation for the material",
    "has ample compensation for the material",
    "is slightly stronger in the centre",
    "is stronger in the centre",
    "dominates the centre",
    "is slightly stronger on the kingside",
    "is stronger on the kingside",
    "dominates the kingside",
    "is slightly stronger on the queenside",
    "is stronger on the queenside",
    "dominates the queenside",
    "has a weak back rank",
    "has a safe back rank",
    "has an exposed king",
    "has a safe king",
    "has a badly placed king",
    "has a well placed king",
    "has very weak pawns",
    "has rather weak pawns",
    "has rather strong pawns",
    "has very strong pawns",
    "has a badly placed knight",
    "has a well placed knight",
    "has a badly placed bishop",
    "has a well placed bishop",
    "has a badly placed rook",
    "has a well placed rook",
    "has a badly placed queen",
    "has a well placed queen",
    "has pieces that work badly together",
    "has pieces that work well together",
    "played the opening very badly",
    "played the opening badly",
    "played the opening well",
    "played the opening very well",
    "played the middlegame very badly",
    "played the middlegame badly",
    "played the middlegame well",
    "played the middlegame very well",
    "played the ending very badly",
    "played the ending badly",
    "played the ending well",
    "played the ending very well",
    "has some counterplay",
    "has counterplay",
    "has strong counterplay",
    "is short of time",
    "is in severe time trouble",
];

const CHESSBASE: [(u8, &str); 28] = [
    (140, "with the idea"),
    (141, "aimed against"),
    (142, "better is"),
    (143, "worse is"),
    (144, "just as good is"),
    (145, "editor's remark"),
    (146, "novelty"),
    (201, "diagram"),
    (220, "diagram"),
    (221, "diagram from Black's side"),
    (238, "more space"),
    (239, "file"),
    (240, "diagonal"),
    (241, "centre"),
    (242, "kingside"),
    (243, "queenside"),
    (244, "weak point"),
    (245, "ending"),
    (246, "bishop pair"),
    (247, "bishops of opposite colours"),
    (248, "bishops of the same colour"),
    (249, "connected pawns"),
    (250, "isolated pawns"),
    (251, "doubled pawns"),
    (252, "passed pawn"),
    (253, "pawn majority"),
    (254, "with"),
    (255, "without"),
];
