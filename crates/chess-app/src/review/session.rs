//! A game under review: going from mistake to mistake, and what is to become of them.

use anyhow::{Context as _, Result, bail, ensure};
use chess_core::tree::{GameTree, NodeId, Step};
use chess_core::{Color, Move};
use chess_engine::EngineError;
use chess_files::open_game::OpenGame;
use chess_study::players::Players;
use chess_study::review::Judgement;

use super::command::{self, Command};
use super::commentary::{self, Direction, Event};
use super::focus::{self, Focus, LineKind};
use super::keeping::{Keeping, Occasion};
use super::lapse::Lapse;
use super::live_review::{LiveReview, Stage};
use super::retry::Retry;
use super::reviewer::{ENGINES_A_GAME, Reviewer};
use super::round::Round;
use crate::board::command_table::CommandTable;
use crate::board::reply::Reply;
use crate::board::session::Session;
use crate::context::Context;
use crate::engine::{self, EngineWorker};
use crate::exit::{self, Ownership};
use crate::marks;
use crate::route::{Destination, Route};

/// A borrowed game and its review. The game's cursor stays on its main line.
#[derive(Debug)]
pub(super) struct ReviewSession {
    game: OpenGame,
    /// Where the game's cursor was, and is put back at the end.
    cursor_at_start: NodeId,
    pub(super) live_review: LiveReview,
    pub(super) focus: Focus,
    /// The side whose errors the keys stop at, or else both.
    pub(super) side: Option<Color>,
    /// The user's side, if the game shows it.
    own_side: Option<Color>,
    pub(super) lapse: Lapse,
    pub(super) round: Round,
    near_side: Color,
    /// A command that came before the mistake that it needs was found. Any other takes its place.
    awaited: Option<Command>,
    /// A command that leaves for another screen, once what it needs there is ready.
    departure: Option<Command>,
    /// Whether the keeping of the user's mistakes has been started.
    is_keeping: bool,
    /// Apart from the review's engines, so that a retry need not wait for them.
    retry_worker: EngineWorker,
    events: Vec<Event>,
}

impl ReviewSession {
    pub(super) fn start(game: OpenGame, context: &Context) -> Self {
        let engine = context.app.engine.clone();
        let time = context.app.review_time;
        let start = move || Reviewer::start(&engine, ENGINES_A_GAME, time);
        Self::with_reviewer(game, start, context)
    }

    pub(super) fn with_reviewer(
        mut game: OpenGame,
        start_reviewer: impl FnOnce() -> Result<Reviewer, EngineError> + Send + 'static,
        context: &Context,
    ) -> Self {
        let cursor_at_start = game.tree().cursor();
        game.go(Step::Start).ok();
        let side = context.app.library().identity().side(&game.tree().tags);
        let effort = engine::effort(&context.app.engine, context.app.review_time);
        Self {
            live_review: LiveReview::start(game.tree(), effort, start_reviewer, &context.waker),
            lapse: Lapse::look_for(game.tree(), side, context),
            game,
            cursor_at_start,
            focus: Focus::Game,
            side,
            own_side: side,
            round: Round::default(),
            near_side: side.unwrap_or(Color::White),
            awaited: None,
            departure: None,
            is_keeping: false,
            retry_worker: EngineWorker::new(context.app.engine.clone()),
            events: Vec::new(),
        }
    }

    /// How many moves lead to the game's cursor.
    pub(super) fn ply(&self) -> usize {
        self.game.game().moves().len()
    }

    /// The judgement of the move at the game's cursor.
    pub(super) fn last_move(&self) -> Option<Judgement<'_>> {
        self.live_review.review.judgement(self.ply().checked_sub(1)?)
    }

    /// A command that came too early, and can be carried out now.
    pub(super) fn take_due_command(&mut self, context: &Context) -> Option<Command> {
        for waiting in [self.awaited, self.departure].into_iter().flatten() {
            if !self.is_early(waiting, context) {
                self.departure.take_if(|departure| *departure == waiting);
                return Some(waiting);
            }
        }
        None
    }

    fn is_early(&self, command: Command, context: &Context) -> bool {
        match command {
            Command::NextError => {
                self.live_review.is_running() && self.ply() == 0 && self.next_error().is_none()
            }
            // Which mistake is the worst is known only at the end.
            Command::Retry => self.live_review.is_running() && self.error_on_show().is_none(),
            Command::Analyse => {
                self.live_review.is_running() || marks::are_owed(self.game.tree(), context)
            }
            Command::Train => !context.app.tasks.is_empty(),
            _ => false,
        }
    }

    fn postpone(&mut self, command: Command, context: &mut Context) {
        if matches!(command, Command::NextError | Command::Retry) {
            self.awaited = Some(command);
            if command == Command::Retry {
                self.events.push(Event::Postponed(command));
            }
            return;
        }
        if command == Command::Analyse {
            self.owe_marks(context);
        }
        self.departure = Some(command);
        self.events.push(Event::Postponed(command));
    }

    fn go_to(&mut self, ply: usize) {
        self.focus = Focus::Game;
        // The cursor is on the main line, and a short way from it is quick in a game of any length.
        let step = match ply.checked_sub(self.ply()) {
            Some(ahead) => Step::Forward(ahead),
            None => Step::Back(self.ply() - ply),
        };
        self.game.go(step).ok();
    }

    /// The plies of the errors that the keys stop at.
    fn errors(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.live_review.errors(self.side).map(|error| error.ply)
    }

    fn error_on_show(&self) -> Option<usize> {
        self.last_move().filter(|last| last.mark().is_some()).map(|error| error.ply)
    }

    fn next_error(&self) -> Option<usize> {
        self.errors().find(|&ply| ply >= self.ply())
    }

    fn previous_error(&self) -> Option<usize> {
        self.errors().rfind(|&ply| ply + 1 < self.ply())
    }

    fn show_error(&mut self, ply: Option<usize>, direction: Direction) {
        self.go_to(ply.map_or(self.ply(), |ply| ply + 1));
        if ply.is_none() {
            self.events.push(Event::NoError(direction));
        }
    }

    fn retry(&mut self, ply: Option<usize>, direction: Direction) {
        self.show_error(ply, direction);
        let Some(ply) = ply else { return };
        self.near_side = self.live_review.review.position(ply).turn();
        self.focus = Focus::Retry { retry: Retry::Open(None), hints: 0, tried: None };
        self.events.push(Event::RetryStarted);
    }

    fn retry_next(&mut self) {
        let ply = self.round.forward(&self.live_review.review, self.side);
        self.retry(ply, Direction::Further);
    }

    fn try_move(&mut self, chosen: Move, context: &Context) -> Result<()> {
        self.ensure_may_move()?;
        let ply = self.ply() - 1;
        let review = self.live_review.review.clone();
        let position = review.position(ply).clone();
        let effort = engine::effort(&context.app.engine, context.app.review_time);
        let job = self.retry_worker.run(&context.waker, move |engine, link| {
            review.retry(ply, chosen, effort, engine, link)
        });
        if let Focus::Retry { retry, tried, .. } = &mut self.focus {
            *retry = Retry::Judging(chosen, job);
            *tried = focus::line(position, &[chosen]);
        }
        Ok(())
    }

    /// Opens a line at its first move or, if it is open already, closes it.
    fn toggle_line(&mut self, kind: LineKind) -> Result<()> {
        if matches!(self.focus, Focus::Line(shown, _) if shown == kind) {
            self.focus = Focus::Game;
            return Ok(());
        }
        let last = self.last_move().context("step to a move that has been reviewed, or press n")?;
        let line = match kind {
            LineKind::Refutation => {
                focus::line(last.position().after(last.played), last.refutation())
            }
            _ => focus::line(last.position().clone(), last.best_line()),
        };
        self.focus = Focus::Line(kind, line.context("the game is over here")?);
        Ok(())
    }

    /// Takes back the game from the analysis board, where it may have become another.
    fn take_back(&mut self, context: &mut Context) {
        let Some(game) = context.app.returned_game.take() else { return };
        if !marks::is_main_line(self.live_review.review.game(), game.tree()) {
            *self = Self::start(game, context);
            return;
        }
        self.game = game;
        while self.game.go(Step::LeaveVariation).is_ok() {}
        self.focus = Focus::Game;
    }

    /// Does what a player expects of a review of their own game.
    fn conclude(&mut self, context: &mut Context) {
        self.keep_unasked(context);
        if marks::are_stored_in(&self.game) {
            self.owe_marks(context);
        }
    }

    /// Sees to it that the game gets its marks, even if this screen has closed by then. The review
    /// thus runs to its end, and so has its mistakes kept.
    fn owe_marks(&mut self, context: &mut Context) {
        self.keep_unasked(context);
        if !marks::are_owed(self.game.tree(), context) {
            let owed = (self.live_review.review.game().clone(), self.live_review.whole.clone());
            context.app.owed_marks.push(owed);
        }
    }

    /// Keeps the user's mistakes in a game of the library or against the computer, once.
    fn keep_unasked(&mut self, context: &mut Context) {
        let is_against_computer = Players::of(&self.game.tree().tags).computer.is_some();
        if let Some(side) = self.own_side
            && (is_against_computer || marks::are_stored_in(&self.game))
            && !self.is_keeping
        {
            self.is_keeping = true;
            Keeping::start(&self.live_review, side, Occasion::Unasked, context);
        }
    }

    /// Keeps the user's mistakes. Only where the game does not show their side does `chosen` say it.
    fn keep(&mut self, chosen: Option<Color>, context: &mut Context) {
        let Some(side) = self.own_side.or(chosen) else {
            self.events.push(Event::WhoseMistakes);
            return;
        };
        self.is_keeping = true;
        Keeping::start(&self.live_review, side, Occasion::Asked, context);
        if self.live_review.is_running() {
            self.events.push(Event::Postponed(Command::Keep(chosen)));
        }
    }
}

impl Session for ReviewSession {
    type Command = Command;
    type Event = Event;

    fn commands(&self) -> CommandTable<Command> {
        command::table()
    }

    fn execute(&mut self, command: Command, context: &mut Context) -> Result<Route> {
        self.awaited = None;
        if self.is_early(command, context) {
            self.postpone(command, context);
            return Ok(Route::Stay);
        }
        let is_retrying = self.focus.is_retrying();
        match command {
            Command::GoTo(ply) => self.go_to(ply),
            Command::NextError | Command::Retry if is_retrying => self.retry_next(),
            // Leaving the first retry would show its answer.
            Command::PreviousError if is_retrying => match self.round.back() {
                None => self.events.push(Event::NoError(Direction::Earlier)),
                ply => self.retry(ply, Direction::Earlier),
            },
            Command::NextError => self.show_error(self.next_error(), Direction::Later),
            Command::PreviousError => self.show_error(self.previous_error(), Direction::Earlier),
            Command::Retry if self.error_on_show().is_none() && self.errors().next().is_none() => {
                self.events.push(Event::NothingToRetry);
            }
            Command::Retry => {
                self.round = Round::starting_with(self.error_on_show());
                self.retry_next();
            }
            Command::Try(chosen) => self.try_move(chosen, context)?,
            Command::Hint => match &mut self.focus {
                Focus::Retry { hints, .. } => *hints += 1,
                _ => bail!("hints are for a retry: press r"),
            },
            Command::BetterLine if is_retrying => self.toggle_line(LineKind::Answer)?,
            Command::BetterLine => self.toggle_line(LineKind::Better)?,
            Command::Refutation => self.toggle_line(LineKind::Refutation)?,
            Command::ReturnToGame => self.focus = Focus::Game,
            Command::CycleSide => {
                self.side = match self.side {
                    None => Some(Color::White),
                    Some(Color::White) => Some(Color::Black),
                    Some(Color::Black) => None,
                };
                self.events.push(Event::SideChosen);
            }
            Command::Keep(chosen) => self.keep(chosen, context),
            Command::Train => return Ok(Route::Open(Destination::Puzzles)),
            Command::Analyse => {
                if self.live_review.stage == Stage::Complete {
                    marks::add(&self.live_review.review, &mut self.game, context);
                }
                return Ok(Route::Open(Destination::Analysis(Box::new(self.game.take()))));
            }
        }
        Ok(Route::Stay)
    }

    fn step(&mut self, step: Step) {
        self.awaited = None;
        if let Focus::Line(_, line) = &mut self.focus {
            line.go(step).ok();
            return;
        }
        // A click names a node of the marked tree, so the step is taken there.
        let from = self.ply() - usize::from(self.focus.wants_move());
        let node = self.live_review.node(from);
        let marked = &mut self.live_review.marked;
        marked.go_to(node);
        if marked.go(step).is_ok() {
            let node = marked.cursor();
            self.go_to(self.live_review.ply_of(node));
        }
    }

    fn advance(&mut self, context: &mut Context) {
        self.take_back(context);
        match self.live_review.advance() {
            Some(Ok(())) => self.conclude(context),
            Some(Err(error)) => self.events.push(Event::Stopped(error)),
            None => {}
        }
        marks::deliver(&mut self.game, context);
        if let Focus::Retry { retry, .. } = &mut self.focus {
            self.events.extend(retry.advance().err().map(Event::NotJudged));
        }
    }

    fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    fn describe(&self, event: &Event, _: &Context) -> Vec<Reply> {
        Vec::from_iter(commentary::describe(event, &self.live_review, self.side))
    }

    fn in_view(&self) -> Option<(&GameTree, NodeId)> {
        let ply = match &self.focus {
            Focus::Game => self.ply(),
            Focus::Retry { retry: Retry::Open(_), .. } | Focus::Retry { tried: None, .. } => {
                self.ply() - 1
            }
            Focus::Line(_, line) | Focus::Retry { tried: Some(line), .. } => {
                return Some((line, line.cursor()));
            }
        };
        Some((&self.live_review.marked, self.live_review.node(ply)))
    }

    fn near_side(&self) -> Color {
        self.near_side
    }

    fn ensure_may_move(&self) -> Result<()> {
        ensure!(self.focus.wants_move(), "press r to retry a mistake, or a to try any move");
        Ok(())
    }

    fn close(&mut self, context: &mut Context) {
        match context.app.returned_game.take() {
            Some(game) => self.game = game,
            // The review may have ended while the puzzles were on show.
            None => self.advance(context),
        }
        // The analysis board may have deleted that move.
        if self.game.tree().nodes().any(|node| node == self.cursor_at_start) {
            self.game.go(Step::To(self.cursor_at_start)).ok();
        }
        exit::release(self.game.take(), Ownership::Borrowed, context);
    }
}
