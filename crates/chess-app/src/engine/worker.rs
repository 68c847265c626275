//! An engine on a thread of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use chess_core::{Game, Move};
use chess_engine::{Analyser, Analysis, EngineError, Level, Limits, Monitor};
use tui_kit::Waker;

use super::choice::{AnyEngine, EngineChoice};
use super::job::{Job, JobLink};

/// How long a closing worker waits for its engine to end: enough to kill one that has hung.
const TIME_TO_CLOSE: Duration = Duration::from_millis(800);
/// How often a move that is being held back checks that it is still wanted.
const DELAY_STEP: Duration = Duration::from_millis(20);

/// Does jobs in the background, one after another, with one engine that remembers them all.
///
/// The thread and the engine start with the first job, so a game that needs none pays nothing.
#[derive(Debug)]
pub(crate) struct EngineWorker {
    choice: EngineChoice,
    level: Level,
    seed: u64,
    thread: Option<WorkerThread>,
    is_closed: Arc<AtomicBool>,
}

#[derive(Debug)]
struct WorkerThread {
    tasks: Sender<Task>,
    /// Nothing is sent: it disconnects when the thread has ended.
    ended: Receiver<()>,
}

/// A job as the thread sees it. It is given the engine, if an earlier one has started that.
type Task = Box<dyn FnOnce(&mut Option<AnyEngine>) + Send>;

impl EngineWorker {
    /// A worker at full strength, for hints, analysis and review.
    pub(crate) fn new(choice: EngineChoice) -> Self {
        Self::opponent(choice, Level::FULL, 0)
    }

    /// A worker that [chooses moves](Self::choose_move) at `level`, varied by `seed`.
    pub(crate) fn opponent(choice: EngineChoice, level: Level, seed: u64) -> Self {
        Self { choice, level, seed, thread: None, is_closed: Arc::default() }
    }

    /// Finds a move to play. However easy that is, it takes at least the `delay` for that move.
    pub(crate) fn choose_move(
        &mut self,
        game: &Game,
        limits: Limits,
        delay: impl FnOnce(&Game, Move) -> Duration + Send + 'static,
        waker: &Waker,
    ) -> Job<Option<Move>> {
        let game = game.clone();
        self.run(waker, move |engine, link| {
            let chosen = engine.choose_move(&game, &limits, link)?;
            let delay = chosen.map_or(Duration::ZERO, |chosen| delay(&game, chosen));
            while !link.should_stop()
                && let Some(left) = delay.checked_sub(link.elapsed())
            {
                thread::sleep(left.min(DELAY_STEP));
            }
            Ok(chosen)
        })
    }

    /// Finds the best lines, and reports them at each depth.
    pub(crate) fn analyse(
        &mut self,
        game: &Game,
        limits: Limits,
        waker: &Waker,
    ) -> Job<Option<Analysis>, Analysis> {
        let game = game.clone();
        self.run(waker, move |engine, link| engine.analyse(&game, &limits, &mut Reporting(link)))
    }

    /// Does any `work` with the engine, once the jobs before it have ended.
    pub(crate) fn run<T: Send + 'static, P: Send + 'static>(
        &mut self,
        waker: &Waker,
        work: impl FnOnce(&mut dyn Analyser, &mut JobLink<P>) -> Result<T, EngineError> + Send + 'static,
    ) -> Job<T, P> {
        let (finish, outcome) = mpsc::channel();
        let (job, mut link) = Job::open(outcome, Arc::clone(waker), Arc::clone(&self.is_closed));
        let Self { level, seed, .. } = *self;
        let choice = self.choice.clone();
        let waker = Arc::clone(waker);
        let task = move |running: &mut Option<AnyEngine>| {
            if link.should_stop() {
                return;
            }
            let engine = running.take().map_or_else(|| choice.start_opponent(level, seed), Ok);
            let outcome =
                engine.and_then(|engine| work(running.insert(engine).as_mut(), &mut link));
            drop(link);
            finish.send(outcome).ok();
            waker();
        };
        self.thread.get_or_insert_with(WorkerThread::start).tasks.send(Box::new(task)).ok();
        job
    }
}

impl Drop for EngineWorker {
    /// Waits a moment, so that a program that is about to exit leaves no engine running.
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::Relaxed);
        if let Some(WorkerThread { tasks, ended }) = self.thread.take() {
            drop(tasks);
            ended.recv_timeout(TIME_TO_CLOSE).ok();
        }
    }
}

impl WorkerThread {
    fn start() -> Self {
        let (tasks, queue) = mpsc::channel::<Task>();
        let (alive, ended) = mpsc::channel();
        thread::spawn(move || {
            let mut engine = None;
            for task in queue {
                task(&mut engine);
            }
            drop((engine, alive));
        });
        Self { tasks, ended }
    }
}

/// A link that passes on the result of each depth.
struct Reporting<'a>(&'a JobLink<Analysis>);

impl Monitor for Reporting<'_> {
    fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }

    fn should_stop(&self) -> bool {
        self.0.should_stop()
    }

    fn report(&mut self, progress: &Analysis) {
        self.0.progress(progress.clone());
    }
}
