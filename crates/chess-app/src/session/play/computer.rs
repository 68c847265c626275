//! The computer in a game: as an opponent, and as an adviser.

use std::time::{Duration, Instant};

use chess_core::tree::NodeId;
use chess_core::{Ending, Game, Move};
use chess_engine::{self as engine, Analysis, Limits};

use super::setup::Computer;
use super::{Event, PlayError, PlaySession};
use crate::engine::{EngineChoice, EngineWorker, Job, JobEvent, Waker};
use crate::session::random_seed;

/// Enough for sound advice in a fraction of a second. Counting positions makes it repeatable.
const ADVICE_NODES: u64 = 300_000;

/// Time that the engine is not told of, since drawing and waking cost a little at every move.
const RESERVE: Duration = Duration::from_secs(1);

/// How the computer behaves, apart from its level.
#[derive(Clone, Debug)]
pub struct ComputerOptions {
    pub engine: EngineChoice,
    pub seed: u64,
    /// The least time it takes over a move, so that the eye can follow.
    pub pace: Duration,
}

impl ComputerOptions {
    /// For a game on the screen, and a different one each time.
    pub fn on_screen(engine: EngineChoice) -> Self {
        Self { engine, seed: random_seed(), pace: Duration::from_millis(400) }
    }
}

/// Something that a player has asked about a position.
struct Question {
    node: NodeId,
    wants_move_only: bool,
    /// `None` until it has been started.
    job: Option<Job<Option<Analysis>, Analysis>>,
}

/// The searches that a session has going.
pub(super) struct Searches {
    options: ComputerOptions,
    opponent: EngineWorker,
    adviser: EngineWorker,
    for_move: Option<Job<Option<Move>>>,
    question: Option<Question>,
}

impl Searches {
    pub(super) fn new(computer: Option<Computer>, options: ComputerOptions) -> Self {
        let level = computer.map(|computer| computer.level).unwrap_or_default();
        Self {
            opponent: EngineWorker::opponent(options.engine.clone(), level, options.seed),
            adviser: EngineWorker::new(options.engine.clone()),
            options,
            for_move: None,
            question: None,
        }
    }

    /// The next game should not be this one again.
    pub(super) fn options_for_next_game(&self) -> ComputerOptions {
        ComputerOptions { seed: self.options.seed.wrapping_add(1), ..self.options.clone() }
    }

    pub(super) fn stop_choosing(&mut self) {
        self.for_move = None;
    }

    /// Drops a question about any position but `kept`.
    pub(super) fn stop_advising_unless(&mut self, kept: Option<NodeId>) {
        self.question.take_if(|question| Some(question.node) != kept);
    }
}

impl PlaySession {
    /// Does whatever is due without a player's word: flags fall, and the computer thinks and moves.
    pub fn advance(&mut self, now: Instant, waker: &Waker) -> Result<(), PlayError> {
        self.check_flag(now);
        self.advance_question(waker);
        if !self.is_computers_turn()
            || self.game.live().is_paused()
            || self.game.live().ending().is_some()
        {
            return Ok(());
        }
        if self.searches.for_move.is_none() {
            let game = self.game.tree().game_at(self.game.live().node());
            if let Some(claim) = self.game.live().available_claim()
                && engine::accepts_draw(&game, game.position().turn())
            {
                self.events.push(Event::ComputerClaimed);
                return self.declare(Ending::Claimed(claim), now);
            }
            self.searches.for_move = Some(self.think(&game, now, waker));
        }
        match self.searches.for_move.as_mut().and_then(Job::poll) {
            Some(JobEvent::Finished(Some(chosen))) => self.play(chosen, now)?,
            // The pause keeps its flag from falling, and the end of it starts the engine again.
            Some(JobEvent::Failed(error)) => {
                self.set_paused(true, now);
                self.events.extend([Event::EngineFailed(error), Event::Paused]);
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether a move or an answer is on its way.
    pub fn is_thinking(&self) -> bool {
        self.searches.for_move.is_some() || self.searches.question.is_some()
    }

    pub fn is_computers_turn(&self) -> bool {
        self.computer.is_some_and(|computer| computer.side == self.game.live().position().turn())
    }

    pub(super) fn ask_for_hint(&mut self) -> Result<(), PlayError> {
        if !self.is_looking_back() {
            self.ensure_may_move()?;
        }
        self.ask(true)
    }

    pub(super) fn ask_for_evaluation(&mut self) -> Result<(), PlayError> {
        self.ask(false)
    }

    fn ask(&mut self, wants_move_only: bool) -> Result<(), PlayError> {
        self.ensure_view_is_open()?;
        self.searches.question =
            Some(Question { node: self.in_view(), wants_move_only, job: None });
        Ok(())
    }

    fn think(&mut self, game: &Game, now: Instant, waker: &Waker) -> Job<Option<Move>> {
        let clock = self.game.live().clock().map(|clock| {
            let remaining = clock.remaining(game.position().turn(), now);
            engine::Clock {
                remaining: remaining.saturating_sub(RESERVE).max(remaining / 2),
                increment: clock.control().increment(),
                moves_to_go: None,
            }
        });
        // Looking thoughtful must never cost the game.
        let spare = clock.map_or(Duration::MAX, |clock| clock.remaining / 100);
        let delay = self.searches.options.pace.min(spare);
        self.searches.opponent.choose_move(game, Limits::for_play(clock), delay, waker)
    }

    fn advance_question(&mut self, waker: &Waker) {
        let Searches { adviser, question: Some(question), .. } = &mut self.searches else { return };
        let node = question.node;
        let job = question.job.get_or_insert_with(|| {
            adviser.analyse(
                &self.game.live().tree().game_at(node),
                Limits::nodes(ADVICE_NODES),
                waker,
            )
        });
        let mut news = std::iter::from_fn(|| job.poll());
        match news.find(|event| !matches!(event, JobEvent::Progress(_))) {
            None => return,
            Some(JobEvent::Finished(Some(found))) if question.wants_move_only => {
                self.hint = Some((node, found.best_move()));
                self.events.push(Event::Hinted(node, found.best_move()));
            }
            Some(JobEvent::Finished(Some(found))) => {
                self.events.push(Event::Evaluated(node, found));
            }
            Some(JobEvent::Failed(error)) => self.events.push(Event::EngineFailed(error)),
            Some(_) => {}
        }
        self.searches.question = None;
    }
}
