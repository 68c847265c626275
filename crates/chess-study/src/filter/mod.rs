//! Choosing games from a collection: by their tags, by what their moves reach, and without
//! [`Duplicates`].
//!
//! Nothing is read that the answer does not need. The moves are skipped when the tags decide, and a
//! main line is followed only while it can still matter.
//!
//! ```
//! use chess_core::pgn::Reader;
//! use chess_study::filter::{Condition, Filter, Goal, NamePattern, position_after};
//!
//! let file = "[White \"Valé, Tomas\"]\n\n1. Nf3 c5 2. e4 d6 *";
//! let game = Reader::new(file.as_bytes()).next().expect("there is a game")?;
//! let filter = Filter::new(vec![
//!     Condition::Player(None, NamePattern::from("vale")),
//!     Condition::Reaches(Goal::Position(position_after("1. e4 c5 2. Nf3 d6")?)),
//! ]);
//! assert_eq!(filter.accepts(&game), Ok(true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod condition;
mod date;
mod duplicates;
mod error;
mod goal;
mod header;
mod range;
mod rewrite;
mod speed;
mod text;

use std::cell::LazyCell;

use chess_core::pgn::GameText;

pub use self::condition::{Condition, OpeningPattern, TagPattern, opening_of};
pub use self::date::Date;
pub use self::duplicates::{Duplicates, Fingerprint, GameKey, KnownGames};
pub use self::error::{ConditionError, Unreadable};
pub use self::goal::{Goal, Material, position_after};
pub use self::header::Header;
pub use self::range::{DateRange, EcoRange, RatingRange};
pub use self::rewrite::{Annotation, Rewrite};
pub use self::speed::{Speed, UnknownSpeed};
pub use self::text::{Folded, NamePattern, fold};

/// Conditions that must all hold.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// The cheapest first.
    conditions: Vec<Condition>,
}

impl Filter {
    /// The filter of these conditions. With none, it accepts every game.
    pub fn new(mut conditions: Vec<Condition>) -> Self {
        conditions.sort_by_key(Condition::cost);
        Self { conditions }
    }

    /// Whether `game` meets every condition.
    ///
    /// # Errors
    ///
    /// If a condition cannot be judged, unless another one fails anyway.
    pub fn accepts(&self, game: &GameText) -> Result<bool, Unreadable> {
        let header = LazyCell::new(|| Header::of(game));
        let mut verdict = Ok(true);
        for condition in &self.conditions {
            match condition.holds(game, || &header) {
                Ok(true) => {}
                Ok(false) => return Ok(false),
                unreadable @ Err(_) => verdict = verdict.and(unreadable),
            }
        }
        verdict
    }
}
