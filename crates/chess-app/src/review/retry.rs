//! A second try at one position of a game.

use chess_core::Move;
use chess_engine::EngineError;
use chess_study::review::RetryResult;

use crate::engine::{Job, JobEvent};

/// The search for a better move than the game's.
#[derive(Debug)]
pub(super) enum Retry {
    /// It waits for a move, perhaps after one that was not good enough.
    Open(Option<(Move, RetryResult)>),
    /// The engine is weighing this move.
    Judging(Move, Job<Option<RetryResult>>),
    Solved(Move, RetryResult),
}

impl Retry {
    /// Takes the verdict on the move being judged, if it has come.
    pub(super) fn advance(&mut self) -> Result<(), EngineError> {
        let Self::Judging(tried, job) = self else { return Ok(()) };
        *self = match job.poll() {
            None | Some(JobEvent::Progress(())) => return Ok(()),
            Some(JobEvent::Finished(Some(good @ (RetryResult::Best | RetryResult::Good)))) => {
                Self::Solved(*tried, good)
            }
            Some(JobEvent::Finished(poor)) => Self::Open(poor.map(|poor| (*tried, poor))),
            Some(JobEvent::Failed(error)) => {
                *self = Self::Open(None);
                return Err(error);
            }
        };
        Ok(())
    }
}
