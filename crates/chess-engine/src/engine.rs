//! The engine itself: its settings, and its memory of earlier searches.

use std::fmt;

use chess_core::{Game, Move};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::limits::Budget;
use crate::search::{self, Threads};
use crate::{Analysis, Level, Limits, Monitor};

/// A chess player. It remembers its searches, so keep one for a whole game.
///
/// It may be given any game at any time: after an undo, for the other side, or Chess960.
pub struct Engine {
    level: Level,
    seed: u64,
    threads: Threads,
}

impl Engine {
    /// What it calls itself.
    pub const NAME: &str = concat!("chess-engine ", env!("CARGO_PKG_VERSION"));
    /// The size of a new engine's transposition table, in MiB.
    pub const DEFAULT_HASH_MIB: usize = 16;
    /// The largest transposition table, in MiB.
    pub const MAX_HASH_MIB: usize = search::MAX_HASH_MIB;
    /// The most threads that search at once.
    pub const MAX_THREADS: usize = 64;

    /// An engine at [full strength](Level::FULL). The seed decides its openings and, at the lower
    /// levels, its mistakes.
    pub fn new(seed: u64) -> Self {
        Self::with_hash(seed, Self::DEFAULT_HASH_MIB)
    }

    /// As [`new`](Self::new), with a table of this many MiB, brought within 1 to
    /// [`MAX_HASH_MIB`](Self::MAX_HASH_MIB). Where memory is short, the table is smaller.
    pub fn with_hash(seed: u64, mebibytes: usize) -> Self {
        Self { level: Level::FULL, seed, threads: Threads::new(mebibytes) }
    }

    /// Replaces the table with an empty one, sized as by [`with_hash`](Self::with_hash).
    pub fn set_hash(&mut self, mebibytes: usize) {
        self.threads.resize(mebibytes);
    }

    /// Searches on this many threads, brought within 1 to [`MAX_THREADS`](Self::MAX_THREADS). A
    /// new engine has one, the caller's. With more, a search no longer gives the same answer twice.
    pub fn set_threads(&mut self, count: usize) {
        self.threads.set_count(count.clamp(1, Self::MAX_THREADS));
    }

    /// How well it plays.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Changes how well it plays. Analysis is always at full strength.
    pub fn set_level(&mut self, level: Level) {
        self.level = level;
    }

    /// Forgets earlier searches and moves on to the next seed, so that the next game differs.
    pub fn new_game(&mut self) {
        self.seed = Xoshiro256PlusPlus::seed_from_u64(self.seed).next_u64();
        self.threads.clear();
    }

    /// The best lines for the side to move, or `None` if it is mated or stalemated.
    ///
    /// Neither the level nor the seed has any effect. This returns when one of the `limits` is
    /// reached, or within about a millisecond of the `monitor` asking; however early that is, there
    /// is a line, and it is legal.
    pub fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Option<Analysis> {
        self.search(game, &limits.only_moves, limits.budget(), monitor)
    }

    /// The random numbers for a move. They depend only on the seed and the game, so a move that is
    /// taken back and played again meets the same luck, but a position that comes round again does not.
    pub(crate) fn random_for(&self, game: &Game) -> Xoshiro256PlusPlus {
        let salt = game.position().key().wrapping_add(game.moves().len() as u64);
        Xoshiro256PlusPlus::seed_from_u64(self.seed ^ salt)
    }

    pub(crate) fn search(
        &mut self,
        game: &Game,
        only_moves: &[Move],
        budget: Budget,
        monitor: &mut dyn Monitor,
    ) -> Option<Analysis> {
        self.threads.search(game, only_moves, budget, monitor)
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Engine");
        fields.field("level", &self.level).field("seed", &self.seed).finish_non_exhaustive()
    }
}
