//! One sitting of the drill: which position is next, and the moves that lead there.

use std::collections::{HashMap, VecDeque};

use chess_core::{Color, Move, Position};

use super::course::{Course, Way, trace_back};
use crate::repertoire::{Progress, ProgressKey, Stage};

/// How many other positions get their lines before one that was missed, if so many are left.
const GAP_AFTER_A_MISS: usize = 3;

/// What a sitting is to cover.
#[derive(Clone, Copy, Debug)]
pub enum Agenda<'a> {
    /// The moves that are due at this time, and the day's new ones.
    Today(&'a Progress, i64),
    /// Every move that has been learnt, due or not.
    Rehearsal(&'a Progress),
    /// Every move, once. None is shown first, and none comes back.
    Test,
}

/// What is to be done with the player's move in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// It is new, and is shown. It is asked once the line has ended.
    Show,
    /// It is asked.
    Ask,
    /// It was missed in this sitting, and is asked again.
    AskAgain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    /// A line may pass through without a word.
    Settled,
    /// It has not been learnt, and is not for today.
    Unknown,
    Waiting(Task),
}

/// A walk through a [`Course`], a line at a time. A line starts where its chapter does, passes over
/// what is known, stops wherever there is a [`Task`], and ends when it can reach no more of them.
#[derive(Debug)]
pub struct Sitting {
    course: Course,
    /// By stop.
    states: Vec<State>,
    /// The stops that lines are started for. One that is done on the way to another is passed over.
    queue: VecDeque<usize>,
    /// The stops of this line that come back after it, and what for.
    returning: Vec<(usize, Task)>,
    /// By stop: whether a search has shown that nothing waits beyond it.
    is_exhausted: Vec<bool>,
    is_test: bool,
    /// The stop at which the line starts.
    root: usize,
    moves: Vec<Move>,
    /// Where they lead; `None` if that is outside the course.
    here: Option<usize>,
}

impl Sitting {
    /// A sitting that has yet to [start a line](Self::start_line).
    pub fn new(course: Course, agenda: Agenda) -> Self {
        let mut states = vec![State::Settled; course.stops.len()];
        let mut to_ask = Vec::new();
        let mut to_show = Vec::new();
        for index in course.questions() {
            let key = || ProgressKey::of(&course.stops[index].position);
            let (stage, helping) = match agenda {
                Agenda::Today(progress, now) => {
                    (progress.stage(key(), now), progress.helping.left(now))
                }
                Agenda::Rehearsal(progress) => (progress.stage(key(), i64::MAX), 0),
                Agenda::Test => (Stage::Due, 0),
            };
            states[index] = match stage {
                Stage::Learnt => State::Settled,
                Stage::Due => {
                    to_ask.push(index);
                    State::Waiting(Task::Ask)
                }
                Stage::New if to_show.len() < helping => {
                    to_show.push(index);
                    State::Waiting(Task::Show)
                }
                Stage::New => State::Unknown,
            };
        }
        Self {
            is_exhausted: vec![false; states.len()],
            course,
            states,
            queue: to_ask.into_iter().chain(to_show).collect(),
            returning: Vec::new(),
            is_test: matches!(agenda, Agenda::Test),
            root: 0,
            moves: Vec::new(),
            here: None,
        }
    }

    /// How many moves have still to be answered rightly, or in a test at all.
    pub fn moves_left(&self) -> usize {
        let waiting = self.states.iter().filter(|state| matches!(state, State::Waiting(_)));
        waiting.count() + self.returning.len()
    }

    /// Starts the next line, and plays it as far as its first task. `None` ends the sitting.
    pub fn start_line(&mut self) -> Option<Task> {
        self.requeue();
        while self.task_at(*self.queue.front()?).is_none() {
            self.queue.pop_front();
        }
        let (root, way) = trace_back(self.queue[0], |stop| self.course.stops[stop].previous);
        self.root = root;
        self.here = Some(root);
        self.moves.clear();
        self.follow(way)
    }

    /// Plays on as far as the nearest task. `None` ends the line.
    pub fn continue_line(&mut self) -> Option<Task> {
        let way = self.way_on()?;
        self.follow(way)
    }

    /// Whether the line has another task.
    pub fn can_continue(&mut self) -> bool {
        self.way_on().is_some()
    }

    /// Settles the task at hand with `right`, which is one of the player's moves. One that is from
    /// another chapter ends the line.
    pub fn answer(&mut self, right: Move) {
        let Some(here) = self.here else { return };
        self.states[here] = State::Settled;
        self.moves.push(right);
        let mut ways = self.course.stops[here].next.iter();
        self.here = ways.find(|&&(played, _)| played == right).map(|&(_, to)| to);
    }

    /// Plays the player's move for them, as it is new or they have missed it. Of
    /// several, it is the one that leads to more work.
    pub fn reveal(&mut self) {
        let Some(here) = self.here else { return };
        let is_new = self.task_at(here) == Some(Task::Show);
        if !self.is_test {
            self.returning.push((here, if is_new { Task::Ask } else { Task::AskAgain }));
        }
        self.states[here] = State::Settled;
        let onward = self.way_on().and_then(|way| way.first().copied());
        self.play(onward.unwrap_or(self.course.stops[here].next[0]));
    }

    /// The player's colour in this line.
    pub fn side(&self) -> Color {
        self.course.stops[self.root].side
    }

    /// Where this line starts.
    pub fn start(&self) -> &Position {
        &self.course.stops[self.root].position
    }

    /// The moves of this line so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    fn play(&mut self, (played, to): (Move, usize)) {
        self.moves.push(played);
        self.here = Some(to);
    }

    fn task_at(&self, stop: usize) -> Option<Task> {
        if let State::Waiting(task) = self.states[stop] { Some(task) } else { None }
    }

    /// Puts back what the last line showed, to be asked at once, and what it missed, for later.
    fn requeue(&mut self) {
        if self.returning.is_empty() {
            return;
        }
        self.queue.retain(|&stop| matches!(self.states[stop], State::Waiting(_)));
        self.is_exhausted.fill(false);
        for (stop, task) in self.returning.drain(..).rev() {
            self.states[stop] = State::Waiting(task);
            let place = if task == Task::AskAgain { GAP_AFTER_A_MISS } else { 0 };
            self.queue.insert(place.min(self.queue.len()), stop);
        }
    }

    /// Plays `way` as far as its first task.
    fn follow(&mut self, way: Way) -> Option<Task> {
        for step in way {
            if self.task_at(self.here?).is_some() {
                break;
            }
            self.play(step);
        }
        self.task_at(self.here?)
    }

    /// The shortest way from here to a task, by moves that the player knows.
    fn way_on(&mut self) -> Option<Way> {
        let here = self.here?;
        let mut previous = HashMap::from([(here, None)]);
        let mut frontier = VecDeque::from([here]);
        while let Some(from) = frontier.pop_front() {
            if self.task_at(from).is_some() {
                let (_, way) = trace_back(from, |stop| previous[&stop]);
                return Some(way);
            }
            if self.states[from] == State::Unknown || self.is_exhausted[from] {
                continue;
            }
            for &(played, to) in &self.course.stops[from].next {
                previous.entry(to).or_insert_with(|| {
                    frontier.push_back(to);
                    Some((from, played))
                });
            }
        }
        for stop in previous.into_keys() {
            self.is_exhausted[stop] = true;
        }
        None
    }
}
