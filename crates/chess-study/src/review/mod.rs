//! Game review: which moves were errors, and why. Marks and accuracy mean what they do on lichess.
//!
//! A [`Review`] starts empty and fills with the [`Findings`] of engines, which [`Review::analyse`]
//! sets to work. At any time it gives a [`Judgement`] of each move whose positions it has seen.
//!
//! ```
//! use chess_core::{Game, Position};
//! use chess_engine::{Analyser, Engine, Unwatched};
//! use chess_study::review::{Effort, Mark, Review};
//!
//! let mut game = Game::new(Position::start());
//! for text in ["e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6", "Qxf7#"] {
//!     game.play(game.position().read_move(text)?)?;
//! }
//! let mut review = Review::new(game);
//! let mut engines: [Box<dyn Analyser + Send>; 1] = [Box::new(Engine::new(0))];
//! review.analyse(Effort::Nodes(500_000), &mut engines, || Unwatched, |_| {})?;
//! let error = review.judgement(5).unwrap();
//! assert_eq!(error.mark(), Some(Mark::Blunder));
//! assert_eq!(error.reason().unwrap().to_string(), "allows mate in one with Qxf7#");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod accuracy;
mod annotate;
mod chances;
mod effort;
mod evaluation;
mod fault;
mod judgement;
mod kind;
mod lean;
mod lichess;
mod mark;
mod phase;
mod reason;
mod retry;
mod scale;
mod schedule;
mod search;
mod state;
pub mod stored;
#[cfg(test)]
mod tests;
mod unclaimed;

pub use self::accuracy::Performance;
pub(crate) use self::accuracy::accuracy_and_acpl;
pub use self::chances::winning_chances;
pub use self::effort::Effort;
pub use self::evaluation::Findings;
pub use self::fault::Fault;
pub use self::judgement::Judgement;
pub use self::kind::Kind;
pub use self::mark::Mark;
pub use self::phase::Phase;
pub use self::reason::{Cause, Claim, ClaimedOutcome, Reason, UnknownCause};
pub use self::retry::RetryResult;
pub use self::scale::Scale;
pub use self::state::Review;
