//! What a feature is worth, and how both sides' sums become one number.
//!
//! A [`Weight`] is a row of numbers. The first two are a plain tapered worth. The others capture
//! two things that a sum cannot:
//!
//! - **Chances.** The same lead is easier to win with in one position than in another.
//! - **Themes.** Some things count for more together than apart, such as pieces near the enemy
//!   king and holes in its shelter. Each theme has its own sum, which if positive is squared into a
//!   bonus. The fit decides what the themes are about.
//!
//! Both depend on the features of both sides, so their columns come in pairs.

use std::array;

/// What a feature adds to each column for the side that has it.
pub type Weight = [i16; COLUMNS];

/// The length of a [`Weight`].
pub const COLUMNS: usize = 16;
/// The column for a feature's worth in centipawns with all the pieces on the board.
pub const MIDDLEGAME: usize = 0;
/// The column for its worth with only kings and pawns left.
pub const ENDGAME: usize = 1;
/// The columns for what it adds to the chances of its own side, and of the enemy.
pub const CHANCES: [usize; 2] = [2, 3];
/// For each theme, the columns for what it adds for its own side, and for the enemy.
pub const THEMES: [[usize; 2]; 6] = [[4, 10], [5, 11], [6, 12], [7, 13], [8, 14], [9, 15]];

/// With chances this high, a lead counts for half as much again. None double it, or wipe it out.
pub const GOOD_CHANCES: i32 = 512;
/// The square of a theme's sum is in these fractions of a centipawn.
pub const THEME_GRAIN: i32 = 1_024;

/// The phase of the game with all the pieces on the board; with none it is 0.
pub(super) const FULL_PHASE: i32 = 24;

/// The weights of one side's features, added up. The processor adds eight columns at once.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(super) struct Sum(Weight);

impl Sum {
    #[inline(always)]
    pub(super) fn add_times(&mut self, weight: &Weight, count: i16) {
        // Only a board crowded with queens comes near the limits of the type.
        self.0 = array::from_fn(|at| self.0[at].saturating_add(weight[at].wrapping_mul(count)));
    }

    /// This side's worth in centipawns, tapered from the middlegame to the endgame.
    #[inline]
    pub(super) fn worth(self, enemy: Self, phase: i32) -> i32 {
        let tapered = self.get(MIDDLEGAME) * phase + self.get(ENDGAME) * (FULL_PHASE - phase);
        let squares = THEMES.map(|theme| self.paired(enemy, theme).clamp(0, 1_500).pow(2));
        tapered / FULL_PHASE + squares.iter().sum::<i32>() / THEME_GRAIN
    }

    /// This side's `lead`, scaled by its chances of winning with it.
    #[inline]
    pub(super) fn scale(self, enemy: Self, lead: i32) -> i32 {
        let chances = self.paired(enemy, CHANCES).clamp(-8_000, 8_000);
        lead + lead * chances / (GOOD_CHANCES + chances.abs())
    }

    fn paired(self, enemy: Self, [ours, theirs]: [usize; 2]) -> i32 {
        self.get(ours) + enemy.get(theirs)
    }

    fn get(self, column: usize) -> i32 {
        self.0[column].into()
    }
}
