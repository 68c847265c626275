//! The state of play and of the player's files, with no drawing and no English.

mod entropy;
mod mode;
mod past_game;
mod profile;
mod run;
mod ticker;

pub(crate) use entropy::random_seed;
pub(crate) use mode::Mode;
pub(crate) use past_game::PastGame;
pub(crate) use profile::records::{Achievement, ResumeError};
pub(crate) use profile::{MAX_NAME_CHARS, Profile};
pub(crate) use run::Run;
pub(crate) use ticker::Ticker;
