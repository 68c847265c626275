//! An engine's verdict on a position.

use std::fmt;
use std::ops::Neg;

use crate::Color;

/// How one side stands. `-score` is the other side's view. It prints as `+0.35`, `#3` or `#-2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// The lead in hundredths of a pawn.
    Centipawns(i32),
    /// It mates in this many moves or, if negative, is mated. Never 0.
    Mate(i32),
}

impl Score {
    /// White's view of a score that belongs to `side`.
    pub fn for_white(self, side: Color) -> Self {
        side.pick(self, -self)
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Centipawns(lead) => Self::Centipawns(-lead),
            Self::Mate(moves) => Self::Mate(-moves),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match *self {
            Self::Centipawns(0) => "0.00".to_owned(),
            Self::Centipawns(lead) => format!("{:+.2}", f64::from(lead) / 100.0),
            Self::Mate(moves) => format!("#{moves}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_print_for_people() {
        let scores =
            [Score::Centipawns(35), Score::Centipawns(-5), Score::Centipawns(0), Score::Mate(-2)];
        assert_eq!(scores.map(|score| score.to_string()), ["+0.35", "-0.05", "0.00", "#-2"]);
        assert_eq!(Score::Mate(3).for_white(Color::Black), Score::Mate(-3));
    }
}
