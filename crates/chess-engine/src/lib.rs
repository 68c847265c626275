//! A chess engine: an opponent with eight [`Level`]s, and an analyst.
//!
//! An [`Engine`] does two things with a [`Game`](chess_core::Game), each within [`Limits`]:
//! [`choose_move`](Engine::choose_move) plays at its level, with some variety, and
//! [`analyse`](Engine::analyse) finds the best lines, with no randomness. It reads no clock: a
//! [`Monitor`] tells it the time and when to stop, and hears of its progress. Given the same seed
//! and the same searches, limited by nodes or depth, one thread gives the same answers.
//!
//! ```
//! use chess_core::Game;
//! use chess_engine::{Engine, Limits, Score, Unwatched};
//!
//! let game = Game::new("7k/8/5K2/8/8/8/8/R7 w - - 0 1".parse()?);
//! let limits = Limits::nodes(20_000).with_lines(3);
//! let analysis = Engine::new(1).analyse(&game, &limits, &mut Unwatched).expect("White can move");
//! assert_eq!(analysis.score(), Score::Mate(2));
//! assert_eq!(analysis.lines().len(), 3);
//! # Ok::<(), chess_core::FenError>(())
//! ```
//!
//! Code that should work with any engine takes an [`Analyser`]. The [`uci`] module has one that
//! is another program, and offers ours to other programs.

pub mod evaluation;
pub mod human;
pub mod uci;

mod analyser;
mod analysis;
mod choice;
mod draw_offer;
mod engine;
mod error;
mod level;
mod limits;
mod monitor;
mod search;

pub use analyser::Analyser;
pub use analysis::{Analysis, Line};
pub use chess_core::Score;
pub use draw_offer::accepts_draw;
pub use engine::Engine;
pub use error::{EngineError, Fault};
pub use level::{InvalidLevel, Level};
pub use limits::{Clock, Limits};
pub use monitor::{Monitor, Unwatched};
pub use search::exchange::see_at_least;
