//! An analysis that follows whatever position is in view.

use std::time::Duration;

use chess_core::{Game, Position, Score};
use chess_engine::{Analysis, EngineError, Limits};
use tui_kit::Waker;

use super::choice::EngineChoice;
use super::job::{Job, JobEvent};
use super::worker::EngineWorker;

/// After this long for each line an analysis hardly changes, and the processor may rest.
const TIME_A_LINE: Duration = Duration::from_secs(10);

/// Feeds an evaluation bar, or the engine's lines on the analysis board.
#[derive(Debug)]
pub(crate) struct LiveAnalysis {
    worker: EngineWorker,
    subject: Option<Subject>,
    white_share: f64,
}

/// The position being analysed, and what has come of that.
#[derive(Debug)]
struct Subject {
    position: Position,
    lines: usize,
    /// `None` once it has ended.
    job: Option<Job<Option<Analysis>, Analysis>>,
    latest: Option<Analysis>,
    failure: Option<EngineError>,
}

impl LiveAnalysis {
    /// An analysis that has yet to be given a position.
    pub(crate) fn new(choice: EngineChoice) -> Self {
        Self { worker: EngineWorker::new(choice), subject: None, white_share: 0.5 }
    }

    /// Turns to `game`'s position if that or the number of `lines` is new, and takes in the news.
    pub(crate) fn follow(&mut self, game: &Game, lines: usize, waker: &Waker) {
        let position = game.position();
        self.subject.take_if(|subject| subject.position != *position || subject.lines != lines);
        let subject = self.subject.get_or_insert_with(|| {
            let limits = Limits::move_time(TIME_A_LINE * lines as u32).with_lines(lines);
            let job = Some(self.worker.analyse(game, limits, waker));
            Subject { position: position.clone(), lines, job, latest: None, failure: None }
        });
        subject.take_news();
        // Until there is a score the bar stays where it was, so that it does not jump at every step.
        self.white_share = subject.white_share().unwrap_or(self.white_share);
    }

    /// Lets the processor rest until the next [`follow`](Self::follow), which starts afresh.
    pub(crate) fn stop(&mut self) {
        self.subject = None;
    }

    /// The best lines so far, with scores for the side to move. `None` at first, and after mate or
    /// stalemate.
    pub(crate) fn latest(&self) -> Option<&Analysis> {
        self.subject.as_ref()?.latest.as_ref()
    }

    /// Why the analysis of this position broke off, if it did. The next position tries again.
    pub(crate) fn failure(&self) -> Option<&EngineError> {
        self.subject.as_ref()?.failure.as_ref()
    }

    /// White's part of the evaluation bar, from 0 to 1.
    pub(crate) fn white_share(&self) -> f64 {
        self.white_share
    }
}

impl Subject {
    fn take_news(&mut self) {
        while let Some(event) = self.job.as_mut().and_then(Job::poll) {
            match event {
                JobEvent::Progress(analysis) => self.latest = Some(analysis),
                JobEvent::Finished(analysis) => {
                    self.latest = analysis;
                    self.job = None;
                }
                JobEvent::Failed(error) => {
                    self.failure = Some(error);
                    self.job = None;
                }
            }
        }
    }

    fn white_share(&self) -> Option<f64> {
        let turn = self.position.turn();
        if self.position.legal_move_count() == 0 {
            return Some(if self.position.is_check() { turn.pick(0.0, 1.0) } else { 0.5 });
        }
        Some(white_share(self.latest.as_ref()?.score().for_white(turn)))
    }
}

/// White's part of the evaluation bar for White's `score`, from 0 to 1.
pub(crate) fn white_share(score: Score) -> f64 {
    match score {
        Score::Mate(moves) => f64::from(moves > 0),
        // Three pawns fill three quarters, and only a mate fills it all.
        Score::Centipawns(lead) => 0.05 + 0.9 / (1.0 + (f64::from(-lead) / 240.0).exp()),
    }
}
