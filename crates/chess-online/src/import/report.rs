//! What an import is told, and what it tells.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::error::Error;
use crate::fetched::{OwnGame, Skip};
use crate::site::UnixMillis;

/// Which games to want, besides those that are new or still owed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// No others.
    Owed,
    /// The [latest](super::LATEST_GAMES).
    Latest,
    /// Those from this time on. From 0, that is all.
    Since(UnixMillis),
}

/// Where an import's games and news go.
pub trait Receiver {
    /// Stores for good those of `games` that it lacks, and says how many that were.
    ///
    /// # Errors
    ///
    /// If any could not be stored, which ends the import.
    fn store(&mut self, games: Vec<OwnGame>) -> anyhow::Result<usize>;

    /// Hears how the import stands, whenever that may have changed and last when it ends.
    fn show(&mut self, status: &Status);

    /// Whether the user has asked for the import to stop.
    fn is_stopped(&self) -> bool;
}

/// How far the import of one account has come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// The games that have come, of any kind.
    pub received: usize,
    /// Those that have been stored, and were not before.
    pub new: usize,
    /// Those that were left out, for each reason.
    pub skipped: BTreeMap<Skip, usize>,
    /// The games that are still being played, which a later import will bring.
    pub ongoing: usize,
    /// The time of the last game that came.
    pub reached: Option<UnixMillis>,
    /// What is left of the pause that the site asked for, while that is being waited out.
    pub pause: Option<Duration>,
}

/// Why an import ended early. What had come is stored, and the next one goes on from there.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    /// A request failed.
    #[error(transparent)]
    Site(#[from] Error),
    /// The games or the account could not be stored.
    #[error("{0:#}")]
    Storage(anyhow::Error),
    /// The user asked.
    #[error("the import was stopped")]
    Stopped,
}
