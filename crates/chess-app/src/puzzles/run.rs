//! One puzzle after another, with the solver's progress kept as it goes.

use anyhow::{Context as _, Result, ensure};
use chess_core::tree::{GameTree, Step};
use chess_core::{Move, Position};
use chess_files::clock;
use chess_files::input::puzzles::Row;
use chess_study::puzzles::{Attempt, Hint, Outcome, Verdict};
use tui_kit::Waker;

use super::progress::SavedProgress;
use super::read_ahead::NextRow;
use super::source::Source;

/// How many bad rows are passed before the user gets a turn, to hear of them or to leave.
const BAD_ROWS_AT_ONCE: usize = 1_000;

/// Something that has happened.
#[derive(Debug)]
pub enum Event {
    /// A puzzle is set.
    Began,
    /// The solver's move in this position was right, and got this reply.
    Right(Box<Position>, Move, Move),
    /// The solver was given this hint.
    Hinted(Hint),
    /// The solution has been played or shown.
    Over,
    /// The puzzle that was set will not come back.
    Removed,
    /// The solver asked for their record.
    StatisticsAsked,
    /// There are no more puzzles.
    Exhausted,
    /// The solver is leaving.
    Closed,
    /// Where a row is, and why it was skipped.
    BadRow(String),
    /// Why the rest of the file cannot be read.
    Failed(String),
    /// Something else for the user to know, as that progress could not be saved.
    Warning(String),
}

#[derive(Debug)]
enum State {
    Searching,
    Set(Box<SetPuzzle>),
    Exhausted,
}

#[derive(Debug)]
struct SetPuzzle {
    attempt: Attempt,
    /// A copy of the attempt's moves, whose cursor is the position in view.
    view: GameTree,
    /// What the puzzle did to the rating, once it is settled.
    rating_change: Option<i32>,
}

#[derive(Debug)]
pub(super) struct PuzzleRun {
    source: Source,
    pub(super) saved: SavedProgress,
    state: State,
    /// The number of the current puzzle, from 1.
    pub(super) number: u64,
    /// How the puzzles went, but for those that were skipped.
    pub(super) outcomes: Vec<Outcome>,
    pub(super) events: Vec<Event>,
}

impl PuzzleRun {
    pub(super) fn new(source: Source, saved: SavedProgress) -> Self {
        let state = State::Searching;
        Self { source, saved, state, number: 0, outcomes: Vec::new(), events: Vec::new() }
    }

    /// The current puzzle, even if it is over.
    pub(super) fn attempt(&self) -> Option<&Attempt> {
        self.puzzle().map(|puzzle| &puzzle.attempt)
    }

    /// The moves that the solver may know of, with the cursor on the position in view.
    pub(super) fn view(&self) -> Option<&GameTree> {
        self.puzzle().map(|puzzle| &puzzle.view)
    }

    /// What the current puzzle did to the rating.
    pub(super) fn rating_change(&self) -> i32 {
        self.puzzle().and_then(|puzzle| puzzle.rating_change).unwrap_or(0)
    }

    pub(super) fn is_solving(&self) -> bool {
        self.attempt().is_some_and(|attempt| !attempt.is_over())
    }

    pub(super) fn is_over(&self) -> bool {
        self.attempt().is_some_and(Attempt::is_over)
    }

    pub(super) fn is_searching(&self) -> bool {
        matches!(self.state, State::Searching)
    }

    pub(super) fn is_exhausted(&self) -> bool {
        matches!(self.state, State::Exhausted)
    }

    /// Whether the position in view is another than where the solver stands.
    pub(super) fn is_looking_away(&self) -> bool {
        self.puzzle().is_some_and(|puzzle| puzzle.view.cursor() != puzzle.attempt.tree().cursor())
    }

    pub(super) fn ensure_solving(&self) -> Result<()> {
        let attempt = self.attempt().context("no puzzle is set")?;
        ensure!(
            !attempt.is_over(),
            "this puzzle is over; press Enter for the next, or a to analyse"
        );
        Ok(())
    }

    /// Goes on looking for the next puzzle, if one is wanted, and returns what it meets. `waker` is
    /// called if the puzzle is not found yet.
    pub(super) fn search(&mut self, waker: &Waker) -> Vec<Event> {
        let mut events = Vec::new();
        while self.is_searching() {
            if events.len() == BAD_ROWS_AT_ONCE {
                waker();
                break;
            }
            let event = match self.source.next(self.saved.progress(), clock::now(), waker) {
                NextRow::Pending => break,
                NextRow::Row(Row::Bad(cause)) => Event::BadRow(cause),
                NextRow::Row(Row::Notice(text)) => Event::Warning(text),
                NextRow::Row(Row::Good(exercise)) => {
                    let attempt = Attempt::new(*exercise);
                    let view = attempt.tree().clone();
                    let puzzle = SetPuzzle { attempt, view, rating_change: None };
                    self.state = State::Set(Box::new(puzzle));
                    self.number += 1;
                    Event::Began
                }
                NextRow::Failed(error) => Event::Failed(format!("{error:#}")),
                NextRow::Exhausted => {
                    self.state = State::Exhausted;
                    Event::Exhausted
                }
            };
            events.push(event);
        }
        events
    }

    /// Leaves the current puzzle. One that is not settled counts for nothing.
    pub(super) fn leave_puzzle(&mut self) {
        let State::Set(puzzle) = &self.state else { return };
        if puzzle.attempt.outcome().is_none() {
            self.source.skip(puzzle.attempt.exercise());
        }
        self.state = State::Searching;
    }

    /// Whether the current puzzle is among those that come back.
    pub(super) fn will_come_back(&self) -> bool {
        self.attempt().is_some_and(|it| self.saved.progress().has_repeat(it.exercise().key()))
    }

    /// Leaves the current puzzle for good.
    pub(super) fn remove_puzzle(&mut self) -> Result<()> {
        let exercise = self.attempt().context("no puzzle is set")?.exercise().clone();
        ensure!(self.will_come_back(), "this puzzle is not one that comes back; `skip` leaves it");
        self.saved.remove(&exercise);
        self.events.push(Event::Removed);
        self.leave_puzzle();
        Ok(())
    }

    pub(super) fn step(&mut self, step: Step) {
        if let State::Set(puzzle) = &mut self.state {
            puzzle.view.go(step).ok();
        }
    }

    pub(super) fn play(&mut self, played: Move) -> Result<()> {
        self.change_attempt(|attempt| {
            let before = Box::new(attempt.tree().position().clone());
            match attempt.play(played) {
                Verdict::Right(reply) => Some(Event::Right(before, played, reply)),
                Verdict::Wrong => None,
                Verdict::Complete => Some(Event::Over),
            }
        })
    }

    pub(super) fn hint(&mut self) -> Result<()> {
        self.change_attempt(|attempt| attempt.next_hint().cloned().map(Event::Hinted))
    }

    pub(super) fn give_up(&mut self) -> Result<()> {
        self.change_attempt(|attempt| {
            attempt.give_up();
            Some(Event::Over)
        })
    }

    fn puzzle(&self) -> Option<&SetPuzzle> {
        if let State::Set(puzzle) = &self.state { Some(puzzle) } else { None }
    }

    /// Changes an attempt that is not over, and records it as soon as it is settled.
    fn change_attempt(&mut self, change: impl FnOnce(&mut Attempt) -> Option<Event>) -> Result<()> {
        self.ensure_solving()?;
        let State::Set(puzzle) = &mut self.state else { return Ok(()) };
        self.events.extend(change(&mut puzzle.attempt));
        puzzle.view = puzzle.attempt.tree().clone();
        if puzzle.rating_change.is_none()
            && let Some(outcome) = puzzle.attempt.outcome()
        {
            let before = i32::from(self.saved.progress().rating);
            self.saved.record(puzzle.attempt.exercise(), outcome);
            puzzle.rating_change = Some(i32::from(self.saved.progress().rating) - before);
            self.outcomes.push(outcome);
        }
        Ok(())
    }
}
