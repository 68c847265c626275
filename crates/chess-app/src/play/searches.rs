//! The engine's work in a game: choosing the computer's moves, and advising a player.

use std::time::Duration;

use chess_core::tree::{GameTree, NodeId};
use chess_core::{Game, Move};
use chess_engine::human::thinking_time;
use chess_engine::{Analysis, Clock, EngineError, Level, Limits};
use chess_study::openings;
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
    interface: Interface,
}

impl ComputerOptions {
    /// The usual ones, which give a different game each time.
    pub fn new(chess: &Chess) -> Self {
        Self { engine: chess.engine.clone(), seed: random_seed(), interface: chess.interface }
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
    level: Level,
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
            level,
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
        let interface = self.options.interface;
        let level = self.level;
        let delay = move |game: &Game, chosen| least_time(interface, level, game, chosen, clock);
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

/// The least time that the computer takes over `chosen`, however soon it has found that move.
fn least_time(
    interface: Interface,
    level: Level,
    game: &Game,
    chosen: Move,
    clock: Option<Clock>,
) -> Duration {
    if interface != Interface::Screen {
        return Duration::ZERO;
    }
    let Some(clock) = clock else { return PACE };
    // Looking thoughtful must never cost the game.
    let pace = PACE.min(clock.remaining / 100);
    if level.rating().is_none() || is_known_opening(game, chosen) {
        return pace;
    }
    pace.max(thinking_time(game, chosen, clock))
}

/// Whether `chosen` is played in a named position, or leads to one.
fn is_known_opening(game: &Game, chosen: Move) -> bool {
    let position = game.position();
    let is_named = |position| openings::at(position).is_some();
    is_named(position) || is_named(&position.after(chosen))
}

#[cfg(test)]
mod tests {
    use chess_core::Position;

    use super::*;
    use crate::context::Audience;

    const OUT_OF_BOOK: &str = "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O O-O h3 a6 Re1 h6 Nbd2";
    const RAPID: Option<Clock> = Some(Clock {
        remaining: Duration::from_secs(900),
        increment: Duration::from_secs(10),
        moves_to_go: None,
    });

    /// The least time for the last of the `moves`.
    fn time(interface: Interface, level: Level, moves: &str, clock: Option<Clock>) -> Duration {
        let (earlier, last) = moves.rsplit_once(' ').unwrap();
        let mut game = Game::new(Position::start());
        for text in earlier.split(' ') {
            game.play(game.position().read_move(text).unwrap()).unwrap();
        }
        least_time(interface, level, &game, game.position().read_move(last).unwrap(), clock)
    }

    #[test]
    fn only_a_rated_level_on_the_screen_with_a_clock_lingers_and_only_out_of_book() {
        assert!(time(Interface::Screen, Level::CASUAL, OUT_OF_BOOK, RAPID).as_secs() >= 2);
        assert_eq!(time(Interface::Screen, Level::CASUAL, "e4 e5 Nf3 Nc6 Bb5", RAPID), PACE);
        assert_eq!(time(Interface::Screen, Level::CASUAL, OUT_OF_BOOK, None), PACE);
        assert_eq!(time(Interface::Screen, Level::FULL, OUT_OF_BOOK, RAPID), PACE);
        let script = Interface::Lines(Audience::Script);
        assert_eq!(time(script, Level::CASUAL, OUT_OF_BOOK, RAPID), Duration::ZERO);
    }
}
