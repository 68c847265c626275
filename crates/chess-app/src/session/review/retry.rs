//! A second try at one position of a game.

use chess_core::Move;
use chess_engine::EngineError;
use chess_study::review::Attempt;

use super::{ReviewSession, reviewer};
use crate::engine::{Job, JobEvent, Waker};

/// The search for a better move than the game's move `ply`.
pub struct Retry {
    pub ply: usize,
    pub state: RetryState,
}

pub enum RetryState {
    /// It waits for a move, perhaps after one that was not good enough.
    Open(Option<(Move, Attempt)>),
    /// The engine is weighing this move.
    Judging(Move, Job<Option<Attempt>>),
    Solved(Move, Attempt),
}

impl Retry {
    pub fn new(ply: usize) -> Self {
        Self { ply, state: RetryState::Open(None) }
    }

    /// Has `tried` judged.
    pub fn try_move(&mut self, tried: Move, session: &mut ReviewSession, waker: &Waker) {
        let (review, ply) = (session.review.clone(), self.ply);
        let effort = reviewer::effort(&session.engine, session.request.time);
        let job = (session.retry_worker)
            .run(waker, move |engine, link| review.retry(ply, tried, effort, engine, link));
        self.state = RetryState::Judging(tried, job);
    }

    /// Takes the verdict on the move being judged, if it has come.
    pub fn advance(&mut self) -> Result<(), EngineError> {
        let RetryState::Judging(tried, job) = &mut self.state else { return Ok(()) };
        self.state = match job.poll() {
            None | Some(JobEvent::Progress(())) => return Ok(()),
            Some(JobEvent::Finished(Some(good @ (Attempt::Best | Attempt::Good)))) => {
                RetryState::Solved(*tried, good)
            }
            Some(JobEvent::Finished(poor)) => RetryState::Open(poor.map(|poor| (*tried, poor))),
            Some(JobEvent::Failed(error)) => {
                self.state = RetryState::Open(None);
                return Err(error);
            }
        };
        Ok(())
    }

    /// The move to show on the board, if there is one.
    pub fn move_on_show(&self) -> Option<Move> {
        match self.state {
            RetryState::Open(_) => None,
            RetryState::Judging(tried, _) | RetryState::Solved(tried, _) => Some(tried),
        }
    }
}
