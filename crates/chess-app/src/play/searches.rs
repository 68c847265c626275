//! The engine's work in a game: choosing the computer's moves, and advising a player.

use std::time::Duration;

use chess_core::tree::{GameTree, NodeId};
use chess_core::{Game, Move};
use chess_engine::{Analysis, Clock, EngineError, Level, Limits};
use tui_kit::Waker;

use super::event::Event;
use super::setup::random_seed;
use crate::context::{Chess, Interface};
use crate::engine::{EngineChoice, EngineWorker, Job, JobEvent};

/// Enough for sound advice in a fraction of a second. Counting positions makes it repeatable.
const ADVICE_NODES: u64 = 300_000;

/// The least time that the computer takes over a move on the screen, so that the eye can follow.
const PACE: Duration = Duration::from_millis(400);

/// How the computer behaves, apart from its level.
#[derive(Clone, Debug)]
pub struct ComputerOptions {
    /// What it thinks with.
    pub engine: EngineChoice,
    /// What its choices by chance follow from.
    pub seed: u64,
    pace: Duration,
}

impl ComputerOptions {
    /// The usual ones, which give a different game each time.
    pub fn new(chess: &Chess) -> Self {
        let pace = if chess.interface == Interface::Screen { PACE } else { Duration::ZERO };
        Self { engine: chess.engine.clone(), seed: random_seed(), pace }
    }
}

/// What a player wants to know about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Advice {
    Hint,
    Evaluation,
}

#[derive(Debug)]
struct Question {
    node: NodeId,
    advice: Advice,
    job: Job<Option<Analysis>, Analysis>,
}

/// The searches that a game has going.
#[derive(Debug)]
pub(super) struct Searches {
    pub(super) options: ComputerOptions,
    opponent: EngineWorker,
    adviser: EngineWorker,
    choice: Option<Job<Option<Move>>>,
    question: Option<Question>,
}

impl Searches {
    pub(super) fn new(level: Level, options: ComputerOptions) -> Self {
        Self {
            opponent: EngineWorker::opponent(options.engine.clone(), level, options.seed),
            adviser: EngineWorker::new(options.engine.clone()),
            options,
            choice: None,
            question: None,
        }
    }

    /// Whether a move or an answer is on its way.
    pub(super) fn is_thinking(&self) -> bool {
        self.is_choosing() || self.question.is_some()
    }

    pub(super) fn is_choosing(&self) -> bool {
        self.choice.is_some()
    }

    pub(super) fn start_choosing(&mut self, game: &Game, clock: Option<Clock>, waker: &Waker) {
        // Looking thoughtful must never cost the game.
        let spare = clock.map_or(Duration::MAX, |clock| clock.remaining / 100);
        let delay = self.options.pace.min(spare);
        self.choice = Some(self.opponent.choose_move(game, Limits::for_play(clock), delay, waker));
    }

    /// The computer's move, once it is chosen.
    pub(super) fn poll_choice(&mut self) -> Result<Option<Move>, EngineError> {
        match self.choice.as_mut().and_then(Job::poll) {
            Some(JobEvent::Finished(chosen)) => Ok(chosen),
            Some(JobEvent::Failed(error)) => Err(error),
            Some(JobEvent::Progress(())) | None => Ok(None),
        }
    }

    pub(super) fn stop_choosing(&mut self) {
        self.choice = None;
    }

    /// Asks about the position at the cursor of `tree`.
    pub(super) fn ask(&mut self, advice: Advice, tree: &GameTree, waker: &Waker) {
        let job = self.adviser.analyse(&tree.game(), Limits::nodes(ADVICE_NODES), waker);
        self.question = Some(Question { node: tree.cursor(), advice, job });
    }

    /// The answer to the question, once it has come.
    pub(super) fn poll_advice(&mut self) -> Option<Event> {
        let outcome = loop {
            match self.question.as_mut()?.job.poll()? {
                JobEvent::Progress(_) => {}
                JobEvent::Finished(analysis) => break Ok(analysis),
                JobEvent::Failed(error) => break Err(error),
            }
        };
        let Question { node, advice, .. } = self.question.take()?;
        Some(match (outcome, advice) {
            (Ok(analysis), Advice::Hint) => Event::Hinted(node, analysis?.best_move()),
            (Ok(analysis), Advice::Evaluation) => Event::Evaluated(node, analysis?),
            (Err(error), _) => Event::EngineFailed(error),
        })
    }

    /// Drops a question about any position but the one at `node`.
    pub(super) fn stop_advising_unless_at(&mut self, node: NodeId) {
        self.question.take_if(|question| question.node != node);
    }
}
