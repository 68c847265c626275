//! The thread that owns the engine, and answers each `go` in turn.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use chess_core::{Game, Move};

use super::options::Options;
use super::replies::Replies;
use crate::{Analysis, Engine, Level, Limits, Monitor};

/// A rated level picks its move without a line, but GUIs show one: it comes from a search this short.
const DISPLAY_NODES: u64 = 1_000;

/// Something to do, and the state that the GUI's commands had brought the engine to by then.
pub(super) struct Task {
    pub(super) options: Options,
    pub(super) is_new_game: bool,
    pub(super) action: Action,
}

pub(super) enum Action {
    /// Only catch up with the state, and then drop this.
    Prepare(Sender<()>),
    /// The game is `None` after a refused `position`.
    Search(Option<Arc<Game>>, Limits, Arc<Signals>),
}

/// How the thread that reads commands steers one search.
#[derive(Default)]
pub(super) struct Signals {
    /// Whether the answer waits for `stop`.
    pub(super) is_infinite: bool,
    /// Whether its limits would end it.
    pub(super) has_an_end: bool,
    pub(super) is_stopped: AtomicBool,
    pub(super) is_pondering: AtomicBool,
    pub(super) is_answered: AtomicBool,
}

impl Signals {
    /// Whether it would wait for ever for a command.
    pub(super) fn is_endless(&self) -> bool {
        !self.has_an_end || self.holds_answer()
    }

    fn holds_answer(&self) -> bool {
        self.is_infinite || self.is_pondering.load(Ordering::Relaxed)
    }
}

/// Does the `tasks` until there are no more. It must be unparked when a signal changes.
pub(super) fn run(tasks: Receiver<Task>, replies: &Replies, seed: u64) -> io::Result<()> {
    let mut engine = Engine::new(seed);
    let mut hash_mib = Engine::DEFAULT_HASH_MIB;
    for Task { options, is_new_game, action } in tasks {
        let started = Instant::now();
        if hash_mib != options.hash_mib {
            hash_mib = options.hash_mib;
            engine.set_hash(hash_mib);
        }
        if is_new_game {
            engine.new_game();
        }
        engine.set_level(options.level());
        // The lower levels need no speed, and their seed alone should decide their moves.
        engine.set_threads(if options.level() == Level::FULL { options.threads } else { 1 });
        match action {
            Action::Prepare(done) => drop(done),
            Action::Search(game, limits, signals) => {
                let search =
                    RunningSearch { started, signals: &signals, options, replies, pv: Vec::new() };
                search.answer(&mut engine, game.as_deref(), &limits)?;
            }
        }
    }
    Ok(())
}

/// One search, which prints its progress.
struct RunningSearch<'a, 'output> {
    started: Instant,
    signals: &'a Signals,
    options: Options,
    replies: &'a Replies<'output>,
    /// The best line last printed.
    pv: Vec<Move>,
}

impl RunningSearch<'_, '_> {
    fn answer(
        mut self,
        engine: &mut Engine,
        game: Option<&Game>,
        limits: &Limits,
    ) -> io::Result<()> {
        let best = game.and_then(|game| self.best_move(engine, game, limits));
        if let (Some(game), None) = (game, best) {
            self.replies.no_move(game.position())?;
        }
        while self.signals.holds_answer() && !self.should_stop() {
            thread::park();
        }
        let is_expected = self.options.may_ponder && self.pv.first() == best.as_ref();
        let ponder = if is_expected { self.pv.get(1).copied() } else { None };
        self.signals.is_answered.store(true, Ordering::Relaxed);
        self.replies.best_move(best, ponder, self.options.castling())
    }

    fn best_move(&mut self, engine: &mut Engine, game: &Game, limits: &Limits) -> Option<Move> {
        if engine.level() == Level::FULL {
            return Some(engine.analyse(game, limits, self)?.best_move());
        }
        let chosen = engine.choose_move(game, limits, self)?;
        engine.analyse(game, &Limits::nodes(DISPLAY_NODES).among([chosen]), self);
        Some(chosen)
    }
}

impl Monitor for RunningSearch<'_, '_> {
    /// No limit on time applies while it ponders. After `ponderhit` the time spent pondering counts
    /// as thought, so a move that has had its share is played at once.
    fn elapsed(&self) -> Duration {
        let is_pondering = self.signals.is_pondering.load(Ordering::Relaxed);
        if is_pondering { Duration::ZERO } else { self.started.elapsed() }
    }

    fn should_stop(&self) -> bool {
        self.signals.is_stopped.load(Ordering::Relaxed)
    }

    fn report(&mut self, progress: &Analysis) {
        progress.best().moves().clone_into(&mut self.pv);
        // If this fails, nobody is listening. Writing the answer will fail too, and that error is
        // passed on.
        if self.replies.progress(progress, self.started.elapsed(), &self.options).is_err() {
            self.signals.is_stopped.store(true, Ordering::Relaxed);
        }
    }
}
