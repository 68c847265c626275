//! How the lower levels err, and how every level varies its play.
//!
//! A weak player does not move at random: it picks a sensible move among those it noticed, and
//! is surprised by a reply that it did not. So the search simply overlooks some moves.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::value::Value;
use crate::Level;
use chess_core::{Game, Move, Position};

/// The noise of even the top level on its first moves, in centipawns.
const OPENING_NOISE: [Value; 3] = [60, 35, 20];

pub(crate) struct Handicap {
    /// Makes the dice fall differently for each seed and each move of the game.
    salt: u64,
    oversights: u64,
    noise: Value,
}

impl Handicap {
    /// Nothing overlooked, and nothing left to chance.
    pub(crate) const NONE: Self = Self { salt: 0, oversights: 0, noise: 0 };

    pub(crate) fn new(level: Level, seed: u64, game: &Game) -> Self {
        let (position, skill) = (game.position(), level.skill());
        let salt = Xoshiro256PlusPlus::seed_from_u64(seed ^ position.key()).next_u64();
        // Nobody enjoys waiting while a lone king is chased about aimlessly.
        if !position.by_color(!position.turn()).several() {
            return Self { salt, oversights: 0, noise: 0 };
        }
        Self { salt, oversights: skill.oversights, noise: skill.noise.max(opening_noise(position)) }
    }

    /// Whether `candidate` goes unnoticed. The ways out of a check never do.
    #[inline]
    pub(super) fn overlooks(&self, position: &Position, candidate: Move) -> bool {
        self.oversights > 0
            && !position.is_check()
            && self.dice(position, candidate).next_u64() % 1_000 < self.oversights
    }

    /// The centipawns by which a move at the root is favoured for no reason.
    pub(super) fn noise(&self, position: &Position, candidate: Move) -> Value {
        let roll = self.dice(position, candidate).next_u64() >> 48;
        (roll as Value * self.noise) >> 16
    }

    /// The same for the same move throughout a search, so that the iterations agree.
    fn dice(&self, position: &Position, candidate: Move) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(self.salt ^ position.after(candidate).key())
    }
}

/// Set-up positions often claim to be at move 1, so an opening must also have nearly every piece.
fn opening_noise(position: &Position) -> Value {
    let moves_played = position.move_number().number.saturating_sub(1) as usize;
    let noise = OPENING_NOISE.get(moves_played).filter(|_| position.occupied().len() >= 31);
    noise.copied().unwrap_or(0)
}
