//! A computer opponent with eight [`Level`]s.
//!
//! An [`Engine`] searches a [`Game`] within [`Limits`]. It reads no clock and starts no thread:
//! a [`Monitor`] tells it the time and when to stop, and hears of its progress. Given the same
//! seed and the same searches, limited by nodes or depth, it plays the same moves.
//!
//! ```
//! use chess_core::Game;
//! use chess_engine::{Engine, Limits, Score, Unwatched};
//!
//! let game = Game::new("7k/8/5K2/8/8/8/8/R7 w - - 0 1".parse()?);
//! let found = Engine::new(1).search(&game, &Limits::nodes(5_000), &mut Unwatched);
//! assert_eq!(found.expect("White can move").score, Score::Mate(2));
//! # Ok::<(), chess_core::FenError>(())
//! ```
//!
//! To keep a screen alive, move the engine and a clone of the game to another thread:
//!
//! ```
//! use std::sync::Arc;
//! use std::sync::atomic::{AtomicBool, Ordering};
//! use std::time::{Duration, Instant};
//!
//! use chess_engine::{Engine, Level, Limits, Monitor};
//! use chess_core::{Game, Position};
//!
//! struct Watch(Instant, Arc<AtomicBool>);
//!
//! impl Monitor for Watch {
//!     fn elapsed(&self) -> Duration {
//!         self.0.elapsed()
//!     }
//!
//!     fn should_stop(&self) -> bool {
//!         self.1.load(Ordering::Relaxed)
//!     }
//! }
//!
//! let (mut engine, game) = (Engine::new(7), Game::new(Position::start()));
//! engine.set_level(Level::CASUAL);
//! let stop = Arc::new(AtomicBool::new(false));
//! let mut watch = Watch(Instant::now(), Arc::clone(&stop));
//! let limits = Limits::for_play(None);
//! let thinking = std::thread::spawn(move || engine.search(&game, &limits, &mut watch));
//! stop.store(true, Ordering::Relaxed);
//! let found = thinking.join().unwrap().expect("even a stopped search has a move");
//! assert!(Position::start().is_legal(found.best_move()));
//! ```

pub mod evaluation;
pub mod uci;

mod draw_offer;
mod level;
mod limits;
mod report;
mod search;

use std::fmt;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

pub use chess_core::Score;
pub use draw_offer::accepts_draw;
pub use level::{InvalidLevel, Level};
pub use limits::{Clock, Limits};
pub use report::{Monitor, Report, Unwatched};

use chess_core::Game;
use search::{Handicap, Memory, Search};

/// A chess player. It remembers its searches, so keep one for a whole game.
///
/// It may be given any game at any time: after an undo, for the other side, or Chess960.
pub struct Engine {
    level: Level,
    seed: u64,
    memory: Memory,
}

impl Engine {
    /// The size of a new engine's transposition table, in MiB.
    pub const DEFAULT_HASH_MIB: usize = 16;
    /// The largest transposition table, in MiB.
    pub const MAX_HASH_MIB: usize = 1024;

    /// An engine at [full strength](Level::FULL). The seed decides its openings and, at the lower
    /// levels, its mistakes.
    pub fn new(seed: u64) -> Self {
        Self::with_hash(seed, Self::DEFAULT_HASH_MIB)
    }

    /// As [`new`](Self::new), with a table of this many MiB, brought within 1 to
    /// [`MAX_HASH_MIB`](Self::MAX_HASH_MIB). Where memory is short, the table is smaller.
    pub fn with_hash(seed: u64, mebibytes: usize) -> Self {
        Self { level: Level::FULL, seed, memory: Memory::new(mebibytes) }
    }

    /// Replaces the table with an empty one, sized as by [`with_hash`](Self::with_hash).
    pub fn set_hash(&mut self, mebibytes: usize) {
        self.memory.resize(mebibytes);
    }

    /// How well it plays.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Changes how well it plays. What it found at another level is forgotten.
    pub fn set_level(&mut self, level: Level) {
        if level != self.level {
            self.level = level;
            self.memory.clear();
        }
    }

    /// Forgets earlier searches and moves on to the next seed, so that the next game differs.
    pub fn new_game(&mut self) {
        self.seed = Xoshiro256PlusPlus::seed_from_u64(self.seed).next_u64();
        self.memory.clear();
    }

    /// Finds a move for the side to move, or `None` if it is mated or stalemated.
    ///
    /// This returns when one of the `limits` or the level's own is reached, or within about a
    /// millisecond of the `monitor` asking; however early that is, the move is legal. The lower
    /// levels answer at once. Use [`Level::FULL`] for hints and analysis, since the scores of the
    /// others include their oversights.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Option<Report> {
        let handicap = Handicap::new(self.level, self.seed, game);
        let budget = limits.budget(self.level);
        Search::new(game, &mut self.memory, budget, handicap, monitor).run(game, &limits.only_moves)
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Engine");
        fields.field("level", &self.level).field("seed", &self.seed).finish_non_exhaustive()
    }
}
