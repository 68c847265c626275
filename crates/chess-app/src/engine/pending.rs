//! A result that several parts of the program may be waiting for.

use std::rc::Rc;
use std::sync::{Arc, OnceLock};

use chess_engine::EngineError;
use tui_kit::Waker;

use super::choice::EngineChoice;
use super::job::{Job, JobLink};
use super::worker::EngineWorker;

/// What some work on another thread will come to. The work goes on while any clone is held.
#[derive(Clone, Debug)]
pub(crate) struct Pending<T> {
    outcome: Arc<OnceLock<Result<T, EngineError>>>,
    _running: Rc<(Job<()>, EngineWorker)>,
}

impl<T: Send + Sync + 'static> Pending<T> {
    /// Starts `work`, which starts the engines that it needs.
    pub(crate) fn start(
        waker: &Waker,
        work: impl FnOnce(&JobLink<()>) -> Result<T, EngineError> + Send + 'static,
    ) -> Self {
        let outcome = Arc::new(OnceLock::new());
        let slot = Arc::clone(&outcome);
        let mut worker = EngineWorker::new(EngineChoice::default());
        let job = worker.run(waker, move |_, link| {
            slot.get_or_init(|| work(link));
            Ok(())
        });
        Self { outcome, _running: Rc::new((job, worker)) }
    }

    /// The result, once the work has ended.
    pub(crate) fn outcome(&self) -> Option<&Result<T, EngineError>> {
        self.outcome.get()
    }
}
