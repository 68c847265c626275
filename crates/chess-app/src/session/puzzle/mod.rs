//! Solving one puzzle after another.

mod progress;
mod source;

use anyhow::Result;
use chess_core::{Move, Position};
use chess_study::puzzles::{Attempt, Hint, Outcome, Progress, PuzzleFilter, Verdict};

pub use self::progress::SavedProgress;
use self::source::Offer;
pub use self::source::Source;
use crate::engine::Waker;
use chess_files::input::puzzles::Row;
use chess_files::open_game::Audience;
use chess_files::puzzle_progress;

/// How many bad rows are passed before the user gets a turn, to hear of them or to leave.
const BAD_ROWS_AT_ONCE: usize = 1_000;

/// Something that has happened.
#[derive(Debug)]
pub enum Event {
    /// A puzzle is set.
    Began,
    /// The solver's move in this position was right, and got this reply.
    Right(Position, Move, Move),
    Hinted(Hint),
    /// The solution has been played or shown.
    Over,
    /// There are no more puzzles.
    Exhausted,
    /// Where a row is, and why it was skipped.
    BadRow(String),
    /// Why the rest of the file cannot be read.
    Failed(anyhow::Error),
    /// Something else for the user to know, as that progress could not be saved.
    Warning(String),
}

/// What a session is doing.
#[derive(Debug)]
enum State {
    Searching,
    Solving(Box<Attempt>),
    Exhausted,
}

/// A run of puzzles, with the solver's progress kept as it goes.
pub struct PuzzleSession {
    source: Source,
    saved: SavedProgress,
    state: State,
    /// How many puzzles have been set.
    count: u64,
    outcomes: Vec<Outcome>,
    /// What the current puzzle did to the rating, once it is settled.
    rating_change: Option<i32>,
    events: Vec<Event>,
}

impl PuzzleSession {
    /// The first puzzle comes with the first [`advance`](Self::advance).
    pub fn new(source: Source, saved: SavedProgress) -> Self {
        Self {
            source,
            saved,
            state: State::Searching,
            count: 0,
            outcomes: Vec::new(),
            rating_change: None,
            events: Vec::new(),
        }
    }

    /// What the person at the keyboard is due: their repeats, and then new puzzles.
    pub fn training(data_folder: &std::path::Path) -> Self {
        let saved = SavedProgress::open(data_folder, Audience::Person);
        Self::new(Source::training(PuzzleFilter::default()), saved)
    }

    /// The current puzzle, even if it is over.
    pub fn attempt(&self) -> Option<&Attempt> {
        if let State::Solving(attempt) = &self.state { Some(attempt) } else { None }
    }

    /// Whether a move is awaited.
    pub fn is_solving(&self) -> bool {
        self.attempt().is_some_and(|attempt| !attempt.is_over())
    }

    pub fn is_searching(&self) -> bool {
        matches!(self.state, State::Searching)
    }

    /// The number of the current puzzle, from 1.
    pub fn number(&self) -> u64 {
        self.count
    }

    /// How the session's puzzles went, but for those that were skipped.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    pub fn progress(&self) -> &Progress {
        self.saved.progress()
    }

    /// What the current puzzle did to the rating.
    pub fn rating_change(&self) -> i32 {
        self.rating_change.unwrap_or(0)
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.events.extend(self.saved.take_warnings().into_iter().map(Event::Warning));
        std::mem::take(&mut self.events)
    }

    /// Goes on looking for the next puzzle, if one is wanted. `waker` is called if it is not found yet.
    pub fn advance(&mut self, waker: &Waker) {
        for _ in 0..BAD_ROWS_AT_ONCE {
            if !self.is_searching() {
                return;
            }
            match self.source.next(self.saved.progress(), puzzle_progress::now(), waker) {
                Offer::Pending => return,
                Offer::Row(Row::Bad(cause)) => self.events.push(Event::BadRow(cause)),
                Offer::Row(Row::Notice(text)) => self.events.push(Event::Warning(text)),
                Offer::Row(Row::Good(exercise)) => {
                    self.state = State::Solving(Box::new(Attempt::new(*exercise)));
                    self.count += 1;
                    self.events.push(Event::Began);
                }
                Offer::Failed(error) => self.events.push(Event::Failed(error)),
                Offer::Exhausted => {
                    self.state = State::Exhausted;
                    self.events.push(Event::Exhausted);
                }
            }
        }
        waker();
    }

    /// Leaves the current puzzle. One that is not settled counts for nothing.
    pub fn next(&mut self) {
        if let State::Solving(attempt) = &self.state {
            if attempt.outcome().is_none() {
                self.source.skip(attempt.exercise());
            }
            (self.state, self.rating_change) = (State::Searching, None);
        }
    }

    /// Takes in progress that was saved meanwhile, such as mistakes from a review.
    pub fn reload(&mut self) {
        self.saved.reload();
    }

    pub fn play(&mut self, played: Move) {
        self.change_attempt(|attempt| {
            let before = attempt.tree().position().clone();
            Some(match attempt.play(played) {
                Verdict::Right(reply) => Event::Right(before, played, reply),
                Verdict::Wrong => return None,
                Verdict::Complete => Event::Over,
            })
        });
    }

    pub fn hint(&mut self) {
        self.change_attempt(|attempt| attempt.next_hint().cloned().map(Event::Hinted));
    }

    pub fn give_up(&mut self) {
        self.change_attempt(|attempt| {
            attempt.give_up();
            Some(Event::Over)
        });
    }

    /// Saves any result that could not be saved when it came.
    pub fn close(&mut self) -> Result<()> {
        self.saved.close()
    }

    /// Changes an attempt that is not over, and records it as soon as it is settled.
    fn change_attempt(&mut self, change: impl FnOnce(&mut Attempt) -> Option<Event>) {
        let State::Solving(attempt) = &mut self.state else { return };
        if attempt.is_over() {
            return;
        }
        self.events.extend(change(attempt));
        if let Some(outcome) = attempt.outcome().filter(|_| self.rating_change.is_none()) {
            let before = self.saved.progress().rating;
            self.saved.record(attempt.exercise(), outcome);
            self.rating_change = Some(i32::from(self.saved.progress().rating) - i32::from(before));
            self.outcomes.push(outcome);
        }
    }
}
