//! An engine's *lean*: what it adds to the score of whichever side is to move.
//!
//! Contempt and a bonus for the tempo both do that. Left in, a lean makes every move seem to lose
//! twice as much, since the score before it leans to the mover and the score after it to the other side.

use chess_core::Score;

/// Scores beyond this many centipawns swing too much to show a lean.
const LARGEST_LEAD: i32 = 300;
/// Engines may score a draw this many centipawns off 0.
const DRAW_MARGIN: i32 = 2;

/// A lean, in centipawns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Lean(i32);

impl Lean {
    /// Measures it from the side to move's scores before and after moves that lose nothing, which
    /// without a lean would cancel out.
    pub(super) fn measure(sound_moves: impl Iterator<Item = [Score; 2]>) -> Self {
        // The median, in which a sample of 0 keeps a single odd move from deciding.
        let mut samples: Vec<i32> = sound_moves.filter_map(sample).chain([0]).collect();
        samples.sort_unstable();
        Self(samples[(samples.len() - 1) / 2].max(0))
    }

    /// The side to move's `score` without it.
    pub(super) fn remove_from(self, score: Score) -> Score {
        match score {
            Score::Centipawns(lead) => Score::Centipawns(lead - self.0),
            Score::Mate(_) => score,
        }
    }
}

/// Whether the scores before and after a move show a draw that the engine has seen, which has no
/// lean. One score of 0 does not: the lean may just cancel a lead.
pub(super) fn is_draw(scores: [Score; 2]) -> bool {
    scores.iter().all(|score| matches!(score, Score::Centipawns(lead) if lead.abs() <= DRAW_MARGIN))
}

/// The lean that one sound move shows, unless the game is drawn or one-sided.
fn sample(scores: [Score; 2]) -> Option<i32> {
    let [Score::Centipawns(before), Score::Centipawns(after)] = scores else { return None };
    let lead = before.abs().max(after.abs());
    (lead <= LARGEST_LEAD && !is_draw(scores)).then(|| before.midpoint(after))
}
