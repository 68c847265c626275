//! A game that is being played: a tree and a clock.
//!
//! The tree's cursor is the position in view, which is where play stands unless a player is looking
//! back. Nothing is ever taken out of the tree: `undo` steps back, and another move from there
//! leaves the old ones as a variation. Whatever depends on the time takes it as an argument, so a
//! test can make a flag fall at once.
//!
//! ```
//! use std::time::{Duration, Instant};
//! use chess_core::{Color, Ending, Position, live::LiveGame, tree::GameTree};
//!
//! let start = Instant::now();
//! let mut live = LiveGame::new(GameTree::new(Position::start()), Some("1+0".parse()?));
//! live.play(live.position().read_move("e4")?, start)?;
//! let ending = live.check_flag(start + Duration::from_secs(60));
//! assert_eq!(ending, Some(Ending::Timeout { winner: Color::White }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clock;
mod game;
mod saved;
mod termination;
#[cfg(test)]
mod tests;
mod time_control;

pub use self::clock::Clock;
pub use self::game::{LiveGame, recorded_time};
pub use self::saved::is_taken_back;
pub use self::time_control::{InvalidTimeControl, TimeControl};
