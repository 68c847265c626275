//! Winning chances, the scale on which moves are judged.

use chess_core::Score;

/// A side's chances of winning, from 0 to 100, by lichess's curve. A forced mate is 100 or 0.
///
/// The score must be on lichess's scale.
pub fn winning_chances(score: Score) -> f64 {
    match score {
        Score::Centipawns(lead) => 100.0 / (1.0 + (-0.003_682_08 * f64::from(lead)).exp()),
        Score::Mate(moves) if moves > 0 => 100.0,
        Score::Mate(_) => 0.0,
    }
}
