//! Running the engine on another thread, so that the screen and the clocks stay alive.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use chess_core::{Game, Position};
use chess_engine::{Analysis as Report, Engine, Level, Limits, Monitor, Score};

use super::Waker;
use crate::narration;

/// After this long an evaluation hardly changes, and the processor may rest.
const ANALYSIS_TIME: Duration = Duration::from_secs(10);
/// How much of the best line is worth showing.
const BEST_LINE_PLIES: usize = 8;

/// An engine that searches in the background, one search at a time.
pub(crate) struct Thinker {
    /// Made by the first search, so that a game that needs none pays nothing.
    engine: Arc<Mutex<Option<Engine>>>,
    level: Level,
    seed: u64,
}

impl Thinker {
    pub(crate) fn new(level: Level, seed: u64) -> Self {
        Self { engine: Arc::default(), level, seed }
    }

    /// Starts a search that, however easy, will not be finished before `delay` has passed.
    pub(crate) fn start(
        &self,
        game: &Game,
        limits: Limits,
        delay: Duration,
        waker: &Waker,
    ) -> Search {
        let (reports, news) = mpsc::channel();
        let is_abandoned = Arc::new(AtomicBool::new(false));
        let mut link = Link {
            started: Instant::now(),
            is_abandoned: Arc::clone(&is_abandoned),
            reports,
            waker: Arc::clone(waker),
        };
        let (engine, game, level, seed) =
            (Arc::clone(&self.engine), game.clone(), self.level, self.seed);
        thread::spawn(move || {
            let mut guard = engine.lock().unwrap_or_else(PoisonError::into_inner);
            let engine = guard.get_or_insert_with(|| Engine::new(seed));
            engine.set_level(level);
            engine.choose_move(&game, &limits, &mut link);
            drop(guard);
            thread::sleep(delay.saturating_sub(link.elapsed()));
            // A closed channel is the sign that the search is finished.
            drop(link.reports);
            (link.waker)();
        });
        Search { news, latest: None, is_abandoned }
    }
}

/// A search under way. Dropping it stops it.
pub(crate) struct Search {
    news: Receiver<Report>,
    latest: Option<Report>,
    is_abandoned: Arc<AtomicBool>,
}

impl Search {
    /// Takes in the news, and says whether the search is finished.
    pub(crate) fn poll(&mut self) -> bool {
        loop {
            match self.news.try_recv() {
                Ok(report) => self.latest = Some(report),
                Err(error) => return error == TryRecvError::Disconnected,
            }
        }
    }

    /// The best that had been found at the last [`poll`](Self::poll).
    pub(crate) fn latest(&self) -> Option<&Report> {
        self.latest.as_ref()
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.is_abandoned.store(true, Ordering::Relaxed);
    }
}

/// The searching thread's end of a [`Search`].
struct Link {
    started: Instant,
    is_abandoned: Arc<AtomicBool>,
    reports: Sender<Report>,
    waker: Waker,
}

impl Monitor for Link {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn should_stop(&self) -> bool {
        self.is_abandoned.load(Ordering::Relaxed)
    }

    fn report(&mut self, progress: &Report) {
        self.reports.send(progress.clone()).ok();
        (self.waker)();
    }
}

/// How a position stands, from White's side, ready to show.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evaluation {
    pub(crate) score: String,
    /// White's part of the bar, from 0 to 1.
    pub(crate) white_share: f64,
    /// `None` where there was nothing to search.
    pub(crate) depth: Option<u8>,
    pub(crate) best_line: String,
}

impl Evaluation {
    /// What `report` says about `position`.
    pub(crate) fn new(position: &Position, report: &Report) -> Self {
        let score = report.score().for_white(position.turn());
        let white_share = match score {
            Score::Mate(moves) => f64::from(moves > 0),
            // Three pawns fill three quarters, and only a mate fills it all.
            Score::Centipawns(lead) => 0.05 + 0.9 / (1.0 + (f64::from(-lead) / 240.0).exp()),
        };
        let best_line =
            narration::line(position, report.best().moves().iter().copied().take(BEST_LINE_PLIES));
        Self { score: score.to_string(), white_share, depth: Some(report.depth), best_line }
    }

    /// The verdict on a position with no moves.
    fn of_the_end(position: &Position) -> Self {
        let (score, white_share) = if position.is_check() {
            ("Checkmate", position.turn().pick(0.0, 1.0))
        } else {
            ("Stalemate", 0.5)
        };
        Self { score: score.to_owned(), white_share, depth: None, best_line: String::new() }
    }
}

/// An evaluation that follows whatever position is on the screen.
pub(crate) struct Analysis {
    thinker: Thinker,
    subject: Option<(Position, Search)>,
    evaluation: Evaluation,
}

impl Analysis {
    pub(crate) fn new() -> Self {
        let evaluation = Evaluation { white_share: 0.5, ..Evaluation::default() };
        Self { thinker: Thinker::new(Level::FULL, 0), subject: None, evaluation }
    }

    /// Turns to `game`'s position if that is new, and takes in what has been found.
    pub(crate) fn follow(&mut self, game: &Game, waker: &Waker) {
        let position = game.position();
        self.subject.take_if(|(known, _)| known != position);
        let (_, search) = self.subject.get_or_insert_with(|| {
            let limits = Limits::move_time(ANALYSIS_TIME);
            (position.clone(), self.thinker.start(game, limits, Duration::ZERO, waker))
        });
        search.poll();
        self.evaluation = match search.latest() {
            Some(report) => Evaluation::new(position, report),
            None if position.legal_move_count() == 0 => Evaluation::of_the_end(position),
            // The bar stays where it was, so that it does not jump at every step.
            None => {
                Evaluation { white_share: self.evaluation.white_share, ..Evaluation::default() }
            }
        };
    }

    pub(crate) fn evaluation(&self) -> &Evaluation {
        &self.evaluation
    }
}
