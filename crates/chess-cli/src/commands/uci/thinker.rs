//! Running searches on a thread of their own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{io, panic};

use chess_core::{CastlingNotation, Game};
use chess_engine::uci::Go;
use chess_engine::{Analysis, Engine, Limits, Monitor};

use super::replies;

/// The engine, which is either here or away on a search.
pub(super) struct Thinker {
    idle: Option<Engine>,
    search: Option<Search>,
    /// What to do to the engine when it is back.
    changes: Vec<Change>,
}

type Change = Box<dyn FnOnce(&mut Engine)>;

struct Search {
    thread: JoinHandle<io::Result<Engine>>,
    stop: Arc<AtomicBool>,
    /// Whether only `stop` will end it.
    is_endless: bool,
}

impl Thinker {
    pub(super) fn new(engine: Engine) -> Self {
        Self { idle: Some(engine), search: None, changes: Vec::new() }
    }

    /// Starts a search, which prints its own progress and answer.
    pub(super) fn start(
        &mut self,
        game: Game,
        go: &Go,
        castling: CastlingNotation,
    ) -> io::Result<()> {
        let mut engine = self.take_engine()?;
        let (limits, is_infinite) = (go.limits(game.position()), go.is_infinite());
        let is_endless = is_infinite || !has_an_end(&limits);
        let stop = Arc::new(AtomicBool::new(false));
        let mut watch = Watch { started: Instant::now(), stop: Arc::clone(&stop), castling };
        let thread = thread::Builder::new().spawn(move || {
            let found = engine.choose_move(&game, &limits, &mut watch);
            if found.is_none() {
                replies::no_move(game.position())?;
            }
            while is_infinite && !watch.should_stop() {
                thread::park();
            }
            replies::best_move(found, castling).map(|()| engine)
        })?;
        self.search = Some(Search { thread, stop, is_endless });
        Ok(())
    }

    /// Asks any search to answer now.
    pub(super) fn stop(&self) {
        if let Some(search) = &self.search {
            search.stop.store(true, Ordering::Relaxed);
            search.thread.thread().unpark();
        }
    }

    /// Changes the engine now, or after a running search. Waiting for that would leave `stop` unheard.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Engine) + 'static) -> io::Result<()> {
        self.changes.push(Box::new(change));
        let is_searching = self.search.as_ref().is_some_and(|search| !search.thread.is_finished());
        if is_searching { Ok(()) } else { self.finish() }
    }

    /// Waits until any search has answered. One that would never end is stopped.
    pub(super) fn finish(&mut self) -> io::Result<()> {
        self.idle = Some(self.take_engine()?);
        Ok(())
    }

    fn take_engine(&mut self) -> io::Result<Engine> {
        if self.search.as_ref().is_some_and(|search| search.is_endless) {
            self.stop();
        }
        let mut engine = match self.search.take() {
            Some(search) => {
                search.thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
            }
            None => self.idle.take().ok_or_else(|| io::Error::other("an earlier search failed")),
        }?;
        for change in self.changes.drain(..) {
            change(&mut engine);
        }
        Ok(engine)
    }
}

/// A mate may never be found, so that limit alone is no end.
fn has_an_end(limits: &Limits) -> bool {
    let Limits { depth, nodes, move_time, clock, .. } = limits;
    depth.is_some() || nodes.is_some() || move_time.is_some() || clock.is_some()
}

struct Watch {
    started: Instant,
    stop: Arc<AtomicBool>,
    castling: CastlingNotation,
}

impl Monitor for Watch {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn should_stop(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    fn report(&mut self, progress: &Analysis) {
        // Nobody is listening. Writing the answer will fail too, and that error is passed on.
        if replies::progress(progress, self.elapsed(), self.castling).is_err() {
            self.stop.store(true, Ordering::Relaxed);
        }
    }
}
