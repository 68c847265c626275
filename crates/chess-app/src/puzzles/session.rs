//! A run of puzzles as a session: each result is saved, and only then reported.

use anyhow::{Context as _, Result, ensure};
use chess_core::Color;
use chess_core::tree::{GameTree, NodeId, Step};
use chess_study::puzzles::{Attempt, PuzzleFilter};
use chess_study::statistics::Topic;

use super::command::{self, Command};
use super::progress::SavedProgress;
use super::run::{Event, PuzzleRun};
use super::source::Source;
use super::words;
use crate::board::command_table::CommandTable;
use crate::board::reply::Reply;
use crate::board::session::Session;
use crate::context::{Context, Interface};
use crate::route::{Destination, Route};

/// How many bad rows the full screen names. It keeps them, to name them again on the way out.
const BAD_ROWS_NAMED: usize = 100;

/// Puzzles being solved, on the full screen or in line mode.
#[derive(Debug)]
pub struct PuzzleSession {
    pub(super) run: PuzzleRun,
    bad_rows: usize,
}

impl PuzzleSession {
    /// Sets the puzzles of `source`, and records the results in `saved`.
    pub fn new(source: Source, saved: SavedProgress) -> Self {
        Self { run: PuzzleRun::new(source, saved), bad_rows: 0 }
    }

    /// What the solver is due: their repeats, and then new puzzles.
    pub(crate) fn training(context: &Context) -> Result<Self> {
        let saved = SavedProgress::open(context.app.data_folder()?, context.app.audience());
        let source = match &context.app.preferences.puzzle_file {
            Some(path) => {
                Source::remembered(path.as_ref(), PuzzleFilter::default(), &context.app.profile)
            }
            None => Source::training(PuzzleFilter::default()),
        };
        Ok(Self::new(source, saved))
    }

    /// The solver's own mistakes, due or not: those of a `topic`, or all.
    pub(crate) fn practice(topic: Option<Topic>, context: &Context) -> Result<Self> {
        let saved = SavedProgress::open(context.app.data_folder()?, context.app.audience());
        Ok(Self::new(Source::own_mistakes(PuzzleFilter::default(), topic), saved))
    }

    fn analysis(&self, interface: Interface) -> Result<Destination> {
        ensure!(
            interface == Interface::Screen,
            "the analysis board opens only from the full screen; `fen` gives the position"
        );
        let attempt = self.run.attempt().context("no puzzle is set")?;
        ensure!(attempt.is_over(), "solve it first, or press . for the solution");
        Ok(Destination::NewAnalysis(Box::new(attempt.to_game())))
    }

    /// Looks for the next puzzle, and notes for the way out what is wrong with the file.
    fn search(&mut self, context: &mut Context) {
        let is_on_screen = context.app.interface == Interface::Screen;
        for event in self.run.search(&context.waker) {
            let (exit_status, cause) = match &event {
                Event::BadRow(cause) => {
                    self.bad_rows += 1;
                    if is_on_screen && self.bad_rows > BAD_ROWS_NAMED {
                        continue;
                    }
                    (1, Some(cause))
                }
                Event::Failed(cause) => (2, Some(cause)),
                Event::Exhausted if self.run.number == 0 => (1, None),
                _ => (0, None),
            };
            context.app.exit_status = context.app.exit_status.max(exit_status);
            if is_on_screen {
                context.exit_messages.extend(cause.cloned());
            }
            self.run.events.push(event);
        }
    }
}

impl Session for PuzzleSession {
    type Command = Command;
    type Event = Event;

    const GREETING: &str = "Type a move, `hint`, `board` to see the position, or `help`.";

    fn commands(&self) -> CommandTable<Command> {
        command::table()
    }

    fn execute(&mut self, command: Command, context: &mut Context) -> Result<Route> {
        let interface = context.app.interface;
        match command {
            Command::Play(chosen) => {
                self.run.play(chosen)?;
                // Line mode has no second try, so that a script always knows which puzzle is next.
                let is_wrong = self.run.attempt().and_then(Attempt::wrong_move).is_some();
                if is_wrong && interface != Interface::Screen {
                    self.run.give_up()?;
                }
            }
            Command::Hint => self.run.hint()?,
            Command::Solution => self.run.give_up()?,
            Command::Next if self.run.is_exhausted() => return Ok(Route::Back),
            Command::Next => self.run.leave_puzzle(),
            Command::Remove => self.run.remove_puzzle()?,
            Command::Analyse => return self.analysis(interface).map(Route::Open),
            Command::Statistics => self.run.events.push(Event::StatisticsAsked),
        }
        Ok(Route::Stay)
    }

    fn step(&mut self, step: Step) {
        self.run.step(step);
    }

    fn advance(&mut self, context: &mut Context) {
        if context.app.interface != Interface::Screen && self.run.is_over() {
            self.run.leave_puzzle();
        }
        self.search(context);
    }

    fn take_events(&mut self) -> Vec<Event> {
        let mut events = std::mem::take(&mut self.run.events);
        events.extend(self.run.saved.file.take_warnings().into_iter().map(Event::Warning));
        events
    }

    fn describe(&self, event: &Event, context: &Context) -> Vec<Reply> {
        words::describe(event, &self.run, context.app.audience())
    }

    fn in_view(&self) -> Option<(&GameTree, NodeId)> {
        self.run.view().map(|tree| (tree, tree.cursor()))
    }

    fn near_side(&self) -> Color {
        let solver = |attempt: &Attempt| attempt.exercise().puzzle.position().turn();
        self.run.attempt().map_or(Color::White, solver)
    }

    fn ensure_may_move(&self) -> Result<()> {
        self.run.ensure_solving()?;
        ensure!(!self.run.is_looking_away(), "this is an earlier position; press End to go on");
        Ok(())
    }

    fn is_quizzing(&self) -> bool {
        self.run.is_solving()
    }

    fn is_busy(&self) -> bool {
        self.run.is_searching()
    }

    fn is_finished(&self) -> bool {
        self.run.is_exhausted()
    }

    fn close(&mut self, context: &mut Context) {
        self.run.events.push(Event::Closed);
        if context.app.interface == Interface::Screen && self.bad_rows > BAD_ROWS_NAMED {
            let unnamed = self.bad_rows - BAD_ROWS_NAMED;
            context.exit_messages.push(format!("and {unnamed} more were skipped"));
        }
        self.run.saved.file.close(context);
    }
}
