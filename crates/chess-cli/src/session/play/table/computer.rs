//! The computer at the table: as an opponent, and as an adviser.

use std::time::{Duration, Instant};

use chess_engine::{self as engine, Analysis as Report, Level, Limits};

use super::{Outcome, Table};
use crate::session::engine::{Evaluation, Search, Thinker, Waker};
use crate::session::play::setup::Computer;

/// Enough for sound advice in a fraction of a second. Counting positions makes it repeatable.
const ADVICE_NODES: u64 = 300_000;

/// Time that the engine is not told of, since drawing and waking cost a little at every move.
const RESERVE: Duration = Duration::from_secs(1);

/// How the computer behaves, apart from its level.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Temperament {
    pub(crate) seed: u64,
    /// The least time it takes over a move, so that the eye can follow.
    pub(crate) pace: Duration,
}

impl Temperament {
    /// For a game on the screen.
    pub(crate) fn watched(seed: u64) -> Self {
        Self { seed, pace: Duration::from_millis(400) }
    }
}

/// Something that a player has asked the computer.
#[derive(Clone, Copy, Debug)]
enum Question {
    Hint,
    Evaluation,
}

/// The searches that a table has going.
pub(crate) struct Thinking {
    temperament: Temperament,
    opponent: Thinker,
    adviser: Thinker,
    for_move: Option<Search>,
    /// With its search, once that has started.
    question: Option<(Question, Option<Search>)>,
}

impl Thinking {
    pub(crate) fn new(computer: Option<Computer>, temperament: Temperament) -> Self {
        let level = computer.map(|computer| computer.level).unwrap_or_default();
        Self {
            temperament,
            opponent: Thinker::new(level, temperament.seed),
            adviser: Thinker::new(Level::FULL, temperament.seed),
            for_move: None,
            question: None,
        }
    }

    /// The temperament for the next game, which should not be this one again.
    pub(crate) fn next_temperament(&self) -> Temperament {
        Temperament { seed: self.temperament.seed.wrapping_add(1), ..self.temperament }
    }

    pub(crate) fn stop(&mut self) {
        (self.for_move, self.question) = (None, None);
    }
}

impl Table {
    /// Does whatever is due without a player's word: flags fall, and the computer thinks and moves.
    pub(crate) fn advance(&mut self, now: Instant, waker: &Waker) {
        self.check_flag(now);
        self.advance_question(waker);
        if !self.is_computers_turn() || self.live.is_paused() || self.live.game().ending().is_some()
        {
            return;
        }
        let game = self.live.game();
        if self.thinking.for_move.is_none()
            && game.available_claim().is_some()
            && engine::accepts_draw(game, game.position().turn())
        {
            self.answer("The computer claims the draw.");
            self.live.claim_draw(now);
            return self.after_change(now);
        }
        let search = self.thinking.for_move.take().unwrap_or_else(|| self.think(now, waker));
        match finish(search) {
            Ok(found) => {
                self.play(found.best_move(), now).unwrap_or_else(|reason| self.refuse(reason));
            }
            Err(search) => self.thinking.for_move = Some(search),
        }
    }

    /// Whether a move or an answer is on its way.
    pub(crate) fn is_thinking(&self) -> bool {
        self.thinking.for_move.is_some() || self.thinking.question.is_some()
    }

    /// Asks how the position stands. The answer comes as a reply.
    pub(crate) fn ask_for_evaluation(&mut self) {
        match self.ensure_unfinished() {
            Ok(()) => self.thinking.question = Some((Question::Evaluation, None)),
            Err(reason) => self.refuse(reason),
        }
    }

    pub(crate) fn ask_for_hint(&mut self) -> Outcome {
        self.ensure_may_move()?;
        self.thinking.question = Some((Question::Hint, None));
        Ok(())
    }

    pub(crate) fn is_computers_turn(&self) -> bool {
        self.computer.is_some_and(|computer| computer.side == self.live.position().turn())
    }

    pub(crate) fn offer_draw_to(&mut self, computer: Computer, now: Instant) {
        if engine::accepts_draw(self.live.game(), computer.side) {
            self.answer("The computer accepts the draw.");
            self.live.agree_draw(now);
            self.after_change(now);
        } else {
            self.answer("The computer declines the draw.");
        }
    }

    fn think(&self, now: Instant, waker: &Waker) -> Search {
        let clock = self.live.clock().map(|clock| {
            let remaining = clock.remaining(self.live.position().turn(), now);
            engine::Clock {
                remaining: remaining.saturating_sub(RESERVE).max(remaining / 2),
                increment: clock.control().increment(),
                moves_to_go: None,
            }
        });
        // Looking thoughtful must never cost the game.
        let spare = clock.map_or(Duration::MAX, |clock| clock.remaining / 100);
        let delay = self.thinking.temperament.pace.min(spare);
        self.thinking.opponent.start(self.live.game(), Limits::for_play(clock), delay, waker)
    }

    fn advance_question(&mut self, waker: &Waker) {
        let Some((question, search)) = self.thinking.question.take() else { return };
        let (game, limits) = (self.live.game(), Limits::nodes(ADVICE_NODES));
        let search = search
            .unwrap_or_else(|| self.thinking.adviser.start(game, limits, Duration::ZERO, waker));
        match (finish(search), question) {
            (Err(search), _) => self.thinking.question = Some((question, Some(search))),
            (Ok(found), Question::Hint) => {
                self.suggestion = Some(found.best_move());
                self.answer(format!("Hint: {}", game.position().san(found.best_move())));
            }
            (Ok(found), Question::Evaluation) => {
                let Evaluation { score, best_line, .. } = Evaluation::new(game.position(), &found);
                self.answer(format!("{score} for White: {best_line}"));
            }
        }
    }
}

/// What `search` found if it is finished, or else the search again.
fn finish(mut search: Search) -> Result<Report, Search> {
    let found = if search.poll() { search.latest().cloned() } else { None };
    found.ok_or(search)
}
