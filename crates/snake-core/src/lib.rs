//! The rules of Snake, with no screen, file or clock.
//!
//! A [`Game`] is a pure function of its [`Settings`], its seed and the turns made, the same on
//! every platform. That is what lets a [`Replay`] be a few numbers, and prove its score.
//!
//! ```
//! use snake_core::{Autopilot, Direction, Ending, Game, Settings};
//!
//! let settings: Settings = "8x8-o10-t120".parse()?;
//!
//! let mut game = Game::new(settings, 7);
//! while game.ending().is_none() {
//!     game.step(Direction::Right);
//! }
//! assert_eq!(game.ending(), Some(Ending::Wall));
//!
//! assert_eq!(Autopilot::new(settings, 7).finish().ending(), Some(Ending::Won));
//! # Ok::<(), snake_core::BadValue>(())
//! ```

pub mod autopilot;
mod bad_value;
mod board;
mod free_cells;
mod game;
mod obstacles;
mod position;
mod random;
mod replay;
mod scoreboard;
mod settings;
mod snake;
mod table;
mod turn_queue;

pub use autopilot::Autopilot;
pub use bad_value::BadValue;
pub use board::Board;
pub use game::{Ending, Game};
pub use position::{Direction, Position};
pub use replay::{Claim, Playback, Recording, Replay, ReplayError, Turns};
pub use scoreboard::{GameEntry, Scoreboard};
pub use settings::{Density, Difficulty, Pace, Settings, Size};
pub use snake::Snake;
pub use table::{Daily, Table};
pub use turn_queue::TurnQueue;
