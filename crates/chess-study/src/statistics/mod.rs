//! One player's figures over many games: results, what their errors cost, and how that changes.
//!
//! Each game becomes a small [`Record`], so that no tree or review need be kept. [`Totals`] sums
//! records in any order, and [`Statistics`] adds what depends on when they were played.
//!
//! ```
//! use chess_core::Color;
//! use chess_core::pgn::Reader;
//! use chess_study::statistics::{Record, Scope, Statistics};
//!
//! let game = Reader::new("1. e4 c5 0-1".as_bytes()).next().expect("there is a game")?;
//! let records = [Record::read(&game, &game.tags(), Color::Black)];
//! let statistics = Statistics::of(&records, Scope::default());
//! assert_eq!(statistics.totals.results.wins, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clock;
mod play;
mod record;
mod sample;
mod summary;
mod tally;
mod topic;
mod totals;
mod trend;

pub use self::clock::{ClockTotals, TimeLeft};
pub use self::play::{MarkedMove, Peak, Play};
pub use self::record::{Record, Scope};
pub use self::sample::{ENOUGH_GAMES, Sample};
pub use self::summary::Statistics;
pub use self::tally::{GameOutcome, Tally};
pub use self::topic::Topic;
pub use self::totals::{Cost, OpeningTotals, Totals};
pub use self::trend::{Comparison, Point, RatingHistory, Trend};
