//! The two ends of a piece of work that an engine does in the background.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use chess_engine::{EngineError, Monitor};
use tui_kit::Waker;

/// Work under way, which reports its progress as `P` and ends with a `T`. Dropping it stops it.
#[derive(Debug)]
pub(crate) struct Job<T, P = ()> {
    progress: Receiver<P>,
    outcome: Receiver<Result<T, EngineError>>,
    is_abandoned: Arc<AtomicBool>,
}

/// A job's news. It ends with one `Finished` or `Failed`.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum JobEvent<T, P = ()> {
    /// A result so far.
    Progress(P),
    /// The result.
    Finished(T),
    /// Only another program fails. The next job starts it again.
    Failed(EngineError),
}

/// The working end of a [`Job`]. As a [`Monitor`], it stops a search once the job is dropped.
pub(crate) struct JobLink<P> {
    started: Instant,
    progress: Sender<P>,
    waker: Waker,
    is_abandoned: Arc<AtomicBool>,
    is_worker_closed: Arc<AtomicBool>,
}

impl<T, P> Job<T, P> {
    /// A job that ends with what is sent to `outcome`, and its working end.
    pub(super) fn open(
        outcome: Receiver<Result<T, EngineError>>,
        waker: Waker,
        is_worker_closed: Arc<AtomicBool>,
    ) -> (Self, JobLink<P>) {
        let (sender, progress) = mpsc::channel();
        let is_abandoned = Arc::default();
        let job = Self { progress, outcome, is_abandoned: Arc::clone(&is_abandoned) };
        let started = Instant::now();
        (job, JobLink { started, progress: sender, waker, is_abandoned, is_worker_closed })
    }

    /// The oldest news not yet taken, if there is any.
    pub(crate) fn poll(&mut self) -> Option<JobEvent<T, P>> {
        // The link is dropped before the outcome is sent, so no progress can be overtaken.
        match self.progress.try_recv() {
            Ok(progress) => Some(JobEvent::Progress(progress)),
            Err(mpsc::TryRecvError::Empty) => None,
            Err(mpsc::TryRecvError::Disconnected) => match self.outcome.try_recv().ok()? {
                Ok(result) => Some(JobEvent::Finished(result)),
                Err(error) => Some(JobEvent::Failed(error)),
            },
        }
    }
}

impl<T, P> Drop for Job<T, P> {
    fn drop(&mut self) {
        self.is_abandoned.store(true, Ordering::Relaxed);
    }
}

impl<P> JobLink<P> {
    /// Sends a [`JobEvent::Progress`].
    pub(crate) fn progress(&self, progress: P) {
        self.progress.send(progress).ok();
        (self.waker)();
    }
}

impl<P> fmt::Debug for JobLink<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("JobLink").field("started", &self.started).finish_non_exhaustive()
    }
}

impl<P> Monitor for JobLink<P> {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn should_stop(&self) -> bool {
        self.is_abandoned.load(Ordering::Relaxed) || self.is_worker_closed.load(Ordering::Relaxed)
    }
}
