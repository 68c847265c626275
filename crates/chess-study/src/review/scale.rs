//! From an engine's scores to those that lichess's curve of winning chances expects.

use chess_core::Score;
use chess_engine::{Analyser, Engine};

/// A rising curve of straight pieces, the same for both sides.
///
/// One factor will not do. lichess's engine rates a clear lead well above what a short search of
/// ours does, and an overwhelming one below.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale(pub [i32; Scale::KNOTS.len()]);

impl Scale {
    /// The engine's scores at which a scale gives its values.
    pub const KNOTS: [i32; 7] = [50, 100, 200, 300, 450, 700, 1200];

    /// What `cargo xtask study review scale` finds for our engine, stretched by 15%. A short search
    /// sees less than lichess's does, and without that it leaves more of its blunders unmarked.
    pub const FITTED: Self = Self([62, 150, 342, 487, 589, 683, 833]);

    /// The scale that changes nothing.
    pub const IDENTITY: Self = Self(Self::KNOTS);

    /// The scale for `engine`. Other programs are taken at their word, as lichess takes Stockfish.
    pub fn of(engine: &dyn Analyser) -> Self {
        if engine.name() == Engine::NAME { Self::FITTED } else { Self::IDENTITY }
    }

    /// `score` on lichess's scale. Past the last knot a centipawn stays a centipawn.
    pub fn apply(self, score: Score) -> Score {
        let Score::Centipawns(lead) = score else { return score };
        let size = lead.saturating_abs();
        let mut low = (0, 0);
        for high in Self::KNOTS.into_iter().zip(self.0) {
            if size <= high.0 {
                let scaled = low.1 + (size - low.0) * (high.1 - low.1) / (high.0 - low.0);
                return Score::Centipawns(lead.signum() * scaled);
            }
            low = high;
        }
        Score::Centipawns(lead.signum() * low.1.saturating_add(size - low.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_joins_its_knots_and_treats_both_sides_alike() {
        let scale = Scale([100, 200, 300, 400, 500, 600, 700]);
        for (ours, theirs) in [(0, 0), (25, 50), (150, 250), (1200, 700), (1300, 800)] {
            assert_eq!(scale.apply(Score::Centipawns(ours)), Score::Centipawns(theirs));
            assert_eq!(scale.apply(Score::Centipawns(-ours)), Score::Centipawns(-theirs));
        }
        assert_eq!(scale.apply(Score::Mate(-3)), Score::Mate(-3));
    }
}
