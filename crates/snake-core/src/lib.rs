//! The rules of Snake, with no screen, file or clock.
//!
//! A [`Game`] is a pure function of its [`Ruleset`], its seed and the turns made, the same on
//! every platform. That is what lets a [`Replay`] be a few numbers, and prove its score.
//!
//! ```
//! use snake_core::{Autopilot, Crash, Direction, Ending, Game, Settings};
//!
//! let settings: Settings = "8x8-o10-t120".parse()?;
//!
//! let mut game = Game::new(settings, 7);
//! while game.ending().is_none() {
//!     game.step(Direction::Right);
//! }
//! assert_eq!(game.ending(), Some(Ending::Crash(Crash::Wall)));
//!
//! assert_eq!(Autopilot::new(settings, 7).finish().ending(), Some(Ending::Won));
//! # Ok::<(), snake_core::BadValue>(())
//! ```

mod action;
pub mod autopilot;
mod bad_value;
mod board;
pub mod campaign;
mod checksum;
mod daily;
mod ending;
mod game;
mod game_entry;
mod grid;
mod level;
mod obstacles;
mod position;
mod random;
mod replay;
mod rival;
mod ruleset;
mod scoreboard;
mod settings;
mod snake;
mod start;
mod table_id;

pub use action::{Action, TurnQueue};
pub use autopilot::Autopilot;
pub use bad_value::BadValue;
pub use board::{Board, Tile};
pub use daily::{Daily, DailyHistory, DailyResult};
pub use ending::{Crash, Ending};
pub use game::{Arcade, Bonus, Duel, Game, RoundResult};
pub use game_entry::{GameEntry, Rounds};
pub use level::{Level, LevelError, LevelFault};
pub use position::{Direction, Position};
pub use replay::{
    GameResult, KeptReplay, NoReplay, Playback, Recording, Replay, ReplayError, ReplayText, Turns,
};
pub use rival::Rival;
pub use ruleset::Ruleset;
pub use scoreboard::Scoreboard;
pub use settings::{Density, Difficulty, Pace, Settings, Size};
pub use snake::Snake;
pub use table_id::{NamedSettings, TableId};
