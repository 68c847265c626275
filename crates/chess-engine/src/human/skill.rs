//! What sets one rating apart from another.

use chess_core::Position;
use rand::{Rng, RngExt};

/// How well a person plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill {
    /// The plies to which a move is checked.
    pub depth: u8,
    /// How much a move's drawback counts against its appeal.
    pub care: f32,
    /// The share of its moves that it hardly checks at all.
    pub haste: f32,
    /// How much chance counts. At 1 the choice varies as much as it does from person to person.
    pub noise: f32,
}

/// By rating. `cargo xtask match people` and `ladder` measure the result.
const CALIBRATION: [(u16, Skill); 8] = [
    (400, Skill { depth: 2, care: 0.5, haste: 0.8, noise: 1.6 }),
    (700, Skill { depth: 2, care: 0.6, haste: 0.8, noise: 0.8 }),
    (1000, Skill { depth: 2, care: 0.65, haste: 0.8, noise: 0.48 }),
    (1300, Skill { depth: 4, care: 0.9, haste: 0.68, noise: 0.36 }),
    (1600, Skill { depth: 5, care: 1.0, haste: 0.5, noise: 0.3 }),
    (1900, Skill { depth: 5, care: 1.1, haste: 0.26, noise: 0.3 }),
    (2300, Skill { depth: 7, care: 1.4, haste: 0.18, noise: 0.3 }),
    (2400, Skill { depth: 8, care: 1.8, haste: 0.0, noise: 0.3 }),
];

/// The share of its care that is left for a move made in haste.
const HASTY_CARE: f32 = 0.1;
/// This many first moves of a game are varied on purpose.
const VARIED_MOVES: u32 = 4;
/// They have at least this much noise, so that games differ, and this much care.
const OPENING_NOISE: f32 = 0.8;
const OPENING_CARE: f32 = 1.5;

impl Skill {
    /// The skill at `rating`, interpolated between the calibrated ones.
    pub fn at(rating: u16) -> Self {
        let above = CALIBRATION.partition_point(|&(calibrated, _)| calibrated < rating);
        let above = above.clamp(1, CALIBRATION.len() - 1);
        let (low, weaker) = CALIBRATION[above - 1];
        let (high, stronger) = CALIBRATION[above];
        let share = f32::from(rating.clamp(low, high) - low) / f32::from(high - low);
        let blend = |weaker: f32, stronger: f32| weaker * (1.0 - share) + stronger * share;
        Self {
            depth: blend(weaker.depth.into(), stronger.depth.into()).round() as u8,
            care: blend(weaker.care, stronger.care),
            haste: blend(weaker.haste, stronger.haste),
            noise: blend(weaker.noise, stronger.noise),
        }
    }

    /// For the first moves of a game, which people know: more varied, and none made in haste.
    pub(super) fn in_early_opening(self) -> Self {
        let care = self.care.max(OPENING_CARE);
        let noise = self.noise.max(OPENING_NOISE);
        Self { care, haste: 0.0, noise, ..self }
    }

    /// The care that is taken over one move.
    pub(super) fn care_for_move(self, random: &mut impl Rng) -> f32 {
        self.care * if random.random::<f32>() < self.haste { HASTY_CARE } else { 1.0 }
    }
}

/// Set-up positions often claim to be at move 1, so an opening must also have nearly every piece.
pub(crate) fn is_early_opening(position: &Position) -> bool {
    position.move_number().number <= VARIED_MOVES && position.occupied().len() >= 30
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_rating_is_worse_than_the_one_below_in_any_way() {
        for rating in 400..2400 {
            let weaker = Skill::at(rating);
            let stronger = Skill::at(rating + 1);
            assert!(weaker.depth <= stronger.depth && weaker.care < stronger.care, "{rating}");
            assert!(weaker.haste >= stronger.haste - f32::EPSILON, "{rating}");
            assert!(weaker.noise >= stronger.noise - f32::EPSILON, "{rating}");
        }
    }

    #[test]
    fn the_calibrated_ratings_are_exact() {
        assert!(CALIBRATION.into_iter().all(|(rating, skill)| Skill::at(rating) == skill));
    }
}
