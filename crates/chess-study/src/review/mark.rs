//! How bad a move was.

use std::fmt;

use chess_core::Score;
use chess_core::pgn::Nag;

use super::winning_chances;

/// How bad an error is, the mildest first. It prints in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    /// `?!`: the mover's winning chances fall by 5 points.
    Inaccuracy,
    /// `?`: by 10.
    Mistake,
    /// `??`: by 15.
    Blunder,
}

impl Mark {
    /// Every mark, the mildest first.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The mark for a move that takes the mover's score from `before` to `after`.
    pub fn between(before: Score, after: Score) -> Option<Self> {
        // A mate matters less the more one-sided the game is without it.
        let by_lead = |lead| match lead {
            1000.. => Self::Inaccuracy,
            701.. => Self::Mistake,
            _ => Self::Blunder,
        };
        match (before, after) {
            (Score::Centipawns(lead), Score::Mate(..0)) => Some(by_lead(-lead)),
            (Score::Mate(1..), Score::Centipawns(lead)) => Some(by_lead(lead)),
            (Score::Mate(1..), Score::Mate(..0)) => Some(Self::Blunder),
            _ => match winning_chances(before) - winning_chances(after) {
                15.0.. => Some(Self::Blunder),
                10.0.. => Some(Self::Mistake),
                5.0.. => Some(Self::Inaccuracy),
                _ => None,
            },
        }
    }

    /// Its glyph in PGN, which prints as `?!`, `?` or `??`.
    pub fn nag(self) -> Nag {
        Nag([6, 2, 4][self as usize])
    }

    /// Its name at the start of a sentence.
    pub fn title(self) -> &'static str {
        ["Inaccuracy", "Mistake", "Blunder"][self as usize]
    }

    /// Its name for `count` of them.
    pub fn noun(self, count: usize) -> &'static str {
        let nouns =
            [["inaccuracy", "inaccuracies"], ["mistake", "mistakes"], ["blunder", "blunders"]];
        nouns[self as usize][usize::from(count != 1)]
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.noun(1))
    }
}

#[cfg(test)]
mod tests {
    use Score::{Centipawns, Mate};

    use super::*;

    #[test]
    fn marks_follow_the_fall_in_chances() {
        // From level, 5, 10 and 15 points are 54.5, 110.1 and 168.1 centipawns.
        let mark = |after| Mark::between(Centipawns(0), Centipawns(after));
        let [inaccuracy, mistake, blunder] = Mark::ALL.map(Some);
        assert_eq!([mark(-54), mark(-55), mark(-110)], [None, inaccuracy, inaccuracy]);
        assert_eq!([mark(-111), mark(-168), mark(-169)], [mistake, mistake, blunder]);
        assert_eq!(Mark::between(Centipawns(1500), Centipawns(900)), None);
    }

    #[test]
    fn mates_have_their_own_rules() {
        for (lead, mark) in [(700, Mark::Blunder), (999, Mark::Mistake), (1000, Mark::Inaccuracy)] {
            assert_eq!(Mark::between(Centipawns(-lead), Mate(-3)), Some(mark));
            assert_eq!(Mark::between(Mate(3), Centipawns(lead)), Some(mark));
        }
        assert_eq!(Mark::between(Mate(1), Mate(9)), None);
        assert_eq!(Mark::between(Mate(-9), Mate(-1)), None);
        assert_eq!(Mark::between(Mate(1), Mate(-1)), Some(Mark::Blunder));
    }
}
