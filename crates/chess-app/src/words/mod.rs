//! Games put into words, the same way on the screens and in plain text.

pub mod annotation;
mod clock;
pub mod departure;
pub(crate) mod excerpt;
mod game;
mod moves;
mod numbers;
pub mod position;
mod puzzles;
mod sources;
pub mod statistics;

pub use self::clock::{LOW_TIME, both_clocks, clock, until_clock_changes};
pub use self::game::{
    announcement, damaged_library, date, level, occasion, opening, outcome, player,
};
pub(crate) use self::game::{short_name, short_occasion};
pub use self::moves::{best_line, described_move, line, move_at, moves_between, numbered};
pub use self::numbers::{counted, grouped, mark_counts};
pub use self::puzzles::dropped_puzzles;
pub use self::sources::{disputed_moves, repertoire_contents, repertoire_warnings};
