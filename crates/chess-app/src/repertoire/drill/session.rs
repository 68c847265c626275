//! A sitting of the drill as a session: each answer is saved, and only then reported.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use chess_core::tree::{GameTree, NodeId, Step};
use chess_core::{Color, Move, Position};
use chess_files::clock::now;
use chess_files::repertoires::progress::{ProgressChange, StoredProgress};
use chess_study::players::Computer;
use chess_study::repertoire::ProgressKey;
use chess_study::repertoire::drill::{Agenda, Sitting, Task};
use chess_study::review::Fault;

use super::command::{self, Command};
use super::event::{Event, Outcome, Tally, Turn, Verdict};
use super::words;
use crate::board::command_table::CommandTable;
use crate::board::reply::Reply;
use crate::board::session::Session;
use crate::context::{Audience, Chess, Context, Interface};
use crate::engine::{EngineWorker, Job, JobEvent, effort};
use crate::repertoire::openings::{Lesson, Openings};
use crate::route::{Destination, Route};
use crate::saved::Saved;

/// About how long each of the two searches takes that judge a wrong move, on two cores.
const SEARCH_TIME: Duration = Duration::from_millis(40);

#[derive(Debug)]
pub(super) enum Phase {
    /// No line has begun.
    Ready,
    /// A move is wanted. The one before it may just have been answered rightly.
    Asking(Task, Option<Turn>),
    /// A move stands on the board with its comments, until the player goes on.
    Telling(Turn),
    Done,
}

/// A repertoire being drilled, on the full screen or in line mode.
#[derive(Debug)]
pub struct DrillSession {
    pub(super) openings: Arc<Openings>,
    pub(super) sitting: Sitting,
    saved: Saved<StoredProgress>,
    pub(super) phase: Phase,
    /// The line so far, with the cursor on the position in view. While a move is wanted it has no
    /// notes, since their words and arrows often name that move.
    pub(super) line: GameTree,
    pub(super) side: Color,
    pub(super) tally: Tally,
    engine: EngineWorker,
    /// The engine's look at a wrong move, while that lasts.
    judging: Option<Job<Option<Fault>>>,
    events: Vec<Event>,
}

impl DrillSession {
    /// A person gets what `lesson` has for them today. A script is asked all of it, and its answers
    /// are not saved.
    ///
    /// # Errors
    ///
    /// If a person has no data folder.
    pub fn new(lesson: &Lesson, chess: &Chess) -> Result<Self> {
        let is_script = chess.audience() == Audience::Script;
        let saved = if is_script {
            Saved::<StoredProgress>::default()
        } else {
            Saved::open(chess.data_folder()?, chess.audience())
        };
        let agenda = if is_script {
            Agenda::Test
        } else if lesson.is_rehearsal {
            Agenda::Rehearsal(&saved.get().0)
        } else {
            Agenda::Today(&saved.get().0, now())
        };
        Ok(Self {
            openings: Arc::clone(&lesson.openings),
            sitting: Sitting::new(lesson.course(), agenda),
            saved,
            phase: Phase::Ready,
            line: GameTree::new(Position::start()),
            side: Color::White,
            tally: Tally::default(),
            engine: EngineWorker::new(chess.engine.clone()),
            judging: None,
            events: Vec::new(),
        })
    }

    /// Whether there is nothing to show or ask.
    pub fn is_empty(&self) -> bool {
        self.sitting.moves_left() == 0
    }

    /// Passes on these `warnings` with its first events.
    pub fn warn(&mut self, warnings: &[String]) {
        self.events.extend(warnings.iter().cloned().map(Event::Warning));
    }

    pub(super) fn is_asking(&self) -> bool {
        matches!(self.phase, Phase::Asking(..))
    }

    /// Whether an earlier position of the line is in view.
    pub(super) fn is_looking_back(&self) -> bool {
        !self.line.children(self.line.cursor()).is_empty()
    }

    /// What the repertoire says of the position in view.
    pub(super) fn comments(&self) -> Vec<(String, String)> {
        let warning = match &self.phase {
            Phase::Telling(turn) if !self.is_looking_back() => words::warning(turn, &self.openings),
            _ => None,
        };
        warning.into_iter().chain(words::comments(&self.line, self.side)).collect()
    }

    /// Goes on to the next task, in this line or in a new one.
    fn go_on(&mut self) {
        self.judging = None;
        let known = self.sitting.moves().len();
        if let Some(task) = self.sitting.continue_line() {
            self.begin_task(task, known);
        } else if let Some(task) = self.sitting.start_line() {
            self.side = self.sitting.side();
            self.phase = Phase::Ready;
            self.events.push(Event::Began(self.side));
            self.begin_task(task, 0);
        } else {
            self.phase = Phase::Done;
            self.step(Step::End);
            self.events.push(Event::Ended);
        }
    }

    /// Takes up the task at the end of the line, of which the player has seen `known` plies.
    fn begin_task(&mut self, task: Task, known: usize) {
        let answered = match &self.phase {
            Phase::Telling(turn) if turn.outcome == Outcome::Right => Some(turn.clone()),
            _ => None,
        };
        self.phase = Phase::Asking(task, answered);
        self.copy_line();
        let (seen, passed) = self.sitting.moves().split_at(known);
        if !passed.is_empty() {
            let start = self.sitting.start().clone();
            let from = seen.iter().fold(start, |position, &played| position.after(played));
            self.events.push(Event::Passed(Box::new(from), passed.to_vec()));
        }
        if task == Task::Show {
            self.tally.new += 1;
            self.settle(Outcome::Shown, None);
        } else {
            self.events.push(Event::Asked(Box::new(self.line.position().clone()), task));
        }
    }

    fn play(&mut self, tried: Move, context: &Context) {
        let position = self.line.position().clone();
        let entry = self.openings.book_at(&position).get(&position);
        if entry.is_some_and(|entry| entry.find(tried).is_some()) {
            self.settle(Outcome::Right, Some(tried));
            if self.sitting.can_continue() {
                self.go_on();
            }
        } else if entry.is_some_and(|entry| entry.warning(tried).is_some()) {
            self.settle(Outcome::Wrong(tried, Verdict::Warned), None);
        } else {
            let limits = effort(&context.app.engine, SEARCH_TIME).limits(1.0);
            self.judging = Some(self.engine.run(&context.waker, move |engine, link| {
                Fault::find(&position, tried, &limits, engine, link)
            }));
            self.settle(Outcome::Wrong(tried, Verdict::Unknown), None);
        }
    }

    /// Saves the `outcome` of the task at hand, and plays the player's `answer` or else their move.
    fn settle(&mut self, outcome: Outcome, answer: Option<Move>) {
        self.step(Step::End);
        let position = self.line.position().clone();
        if outcome != Outcome::Shown {
            let key = ProgressKey::of(&position);
            self.saved.change(ProgressChange::answer(key, answer.is_some(), now()));
        }
        if matches!(self.phase, Phase::Asking(Task::Ask, _)) {
            self.tally.asked += 1;
            self.tally.right += usize::from(answer.is_some());
        }
        match answer {
            Some(right) => self.sitting.answer(right),
            None => self.sitting.reveal(),
        }
        let played = *self.sitting.moves().last().expect("a move has just been played");
        self.phase = Phase::Telling(Turn { position, played, outcome });
        self.copy_line();
        if self.judging.is_none() {
            self.tell();
        }
    }

    fn tell(&mut self) {
        if let Phase::Telling(turn) = &self.phase {
            self.events.push(Event::Told(Box::new(turn.clone())));
        }
    }

    /// Makes `line` anew from the sitting's.
    fn copy_line(&mut self) {
        let book = self.openings.books.of(self.side);
        let mut line = GameTree::new(self.sitting.start().clone());
        for &played in self.sitting.moves() {
            let known = book.get(line.position()).and_then(|entry| entry.find(played));
            let node = line.play(played).expect("a repertoire holds only legal moves");
            if let Some(known) = known.filter(|_| !self.is_asking()) {
                *line.notes_mut(node) = book.notes(known).clone();
            }
        }
        self.line = line;
    }

    /// Reports a wrong move once the engine has judged it.
    fn take_verdict(&mut self) {
        let found = match self.judging.as_mut().and_then(Job::poll) {
            None | Some(JobEvent::Progress(())) => return,
            Some(JobEvent::Finished(fault)) => fault.map_or(Verdict::Sound, Verdict::Faulty),
            Some(JobEvent::Failed(error)) => {
                self.events.push(Event::Warning(error.to_string()));
                Verdict::Unknown
            }
        };
        self.judging = None;
        if let Phase::Telling(Turn { outcome: Outcome::Wrong(_, verdict), .. }) = &mut self.phase {
            *verdict = found;
        }
        self.tell();
    }

    fn ensure_asking(&self) -> Result<()> {
        ensure!(self.judging.is_none(), "your last move is still being judged");
        ensure!(self.is_asking(), "no move is wanted now; press Enter to go on");
        Ok(())
    }

    fn play_on(&self, context: &Context) -> Result<Destination> {
        if let Some(ending) = self.line.game().ending() {
            bail!("{ending} here, so step back to play on.");
        }
        let computer = Computer { side: !self.side, level: context.app.preferences.level };
        Ok(Destination::PlayOn(Box::new(self.line.clone()), Some(computer)))
    }
}

impl Session for DrillSession {
    type Command = Command;
    type Event = Event;

    const GREETING: &str = "Type your move, `solution`, `board` to see the position, or `help`.";

    fn commands(&self) -> CommandTable<Command> {
        command::table()
    }

    fn execute(&mut self, command: Command, context: &mut Context) -> Result<Route> {
        match command {
            Command::Play(tried) => self.play(tried, context),
            Command::Solution => {
                self.ensure_asking()?;
                self.settle(Outcome::GaveUp, None);
            }
            Command::Next if self.is_finished() => return Ok(Route::Back),
            Command::Next => self.go_on(),
            Command::Comments => self.events.push(Event::Comments(self.comments())),
            Command::Analyse => {
                ensure!(
                    context.app.interface == Interface::Screen,
                    "the analysis board opens only from the full screen; `fen` gives the position"
                );
                return Ok(Route::Open(Destination::NewAnalysis(Box::new(self.line.clone()))));
            }
            Command::PlayOn => return self.play_on(context).map(Route::Open),
        }
        Ok(Route::Stay)
    }

    fn step(&mut self, step: Step) {
        self.line.go(step).ok();
    }

    fn advance(&mut self, context: &mut Context) {
        self.take_verdict();
        if matches!(self.phase, Phase::Ready) {
            self.go_on();
        }
        // What line mode has told stays in sight, so it need not wait for the player to read it.
        while context.app.interface != Interface::Screen
            && matches!(self.phase, Phase::Telling(_))
            && self.judging.is_none()
        {
            self.go_on();
        }
    }

    fn take_events(&mut self) -> Vec<Event> {
        let warnings = self.saved.take_warnings().into_iter().map(Event::Warning);
        warnings.chain(self.events.drain(..)).collect()
    }

    fn describe(&self, event: &Event, _: &Context) -> Vec<Reply> {
        words::describe(event, &self.openings, self.tally)
    }

    fn in_view(&self) -> Option<(&GameTree, NodeId)> {
        Some((&self.line, self.line.cursor()))
    }

    fn near_side(&self) -> Color {
        self.side
    }

    fn ensure_may_move(&self) -> Result<()> {
        self.ensure_asking()?;
        ensure!(!self.is_looking_back(), "this is an earlier position; press End to go on");
        Ok(())
    }

    fn is_quizzing(&self) -> bool {
        self.is_asking()
    }

    fn is_busy(&self) -> bool {
        self.judging.is_some()
    }

    fn is_finished(&self) -> bool {
        matches!(self.phase, Phase::Done)
    }

    fn close(&mut self, context: &mut Context) {
        if self.judging.take().is_some() {
            self.tell();
        }
        if !self.is_finished() && self.tally.asked > 0 {
            self.events.push(Event::Ended);
        }
        self.saved.close(context);
    }
}
