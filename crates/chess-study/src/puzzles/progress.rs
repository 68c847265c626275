//! What a solver has done: a rating, a streak, results by motif, and the puzzles that come back.
//!
//! Times are seconds since 1970, and the caller reads the clock.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Exercise, Outcome};
use crate::scheduler::{DAY, Helping, Schedule};

/// A missed puzzle that is not the solver's own comes back until it is solved this often in a row.
const SOLVED_TO_RETIRE: u32 = 4;

/// A mistake in reserve ranks with one that is this much older, and cost twice as much.
const HALF_LIFE: i64 = 30 * DAY;

/// A new puzzle is up to about this far from the nearest in rating, so that the choice varies.
const RATING_SPREAD: u64 = 150;

/// A solver's record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// On the scale of the puzzles' ratings.
    pub rating: u16,
    /// How many puzzles the rating rests on.
    pub rated: u32,
    /// The rating after the last rated puzzle of each day, the latest last.
    pub history: Vec<PastRating>,
    /// Puzzles solved since the last miss.
    pub streak: u32,
    /// The longest streak so far.
    pub best_streak: u32,
    /// Over all puzzles.
    pub total: Results,
    /// By the theme name of each motif.
    pub motifs: BTreeMap<String, Results>,
    /// The [keys](Exercise::key) of the puzzles tried, the latest last.
    pub seen: Vec<u64>,
    /// The solver's own mistakes, and the puzzles that they missed.
    pub repeats: Vec<Repeat>,
    /// How much of the reserve has been tried lately.
    pub helping: Helping,
}

/// What the rating was at some time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PastRating {
    /// When.
    pub time: i64,
    /// The rating.
    pub rating: u16,
}

/// How often puzzles were tried, and solved without a hint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    /// Solved without a hint.
    pub solved: u32,
    /// Solved or not.
    pub tried: u32,
}

/// A puzzle that comes back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repeat {
    /// The puzzle.
    pub exercise: Exercise,
    /// When it comes back.
    pub schedule: Schedule,
    /// Whether it is a mistake that has not been tried, and waits its turn in a [`Helping`].
    pub is_in_reserve: bool,
}

/// How soon kept mistakes are set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Intake {
    /// They are all due at once, as suits those of one game.
    #[default]
    AtOnce,
    /// They go into the reserve, from which a [`Helping`] is due each day.
    Daily,
}

/// What came of [keeping](Progress::keep) mistakes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kept {
    /// How many of their positions were new.
    pub new: usize,
    /// How many were kept already.
    pub known: usize,
    /// How many waiting puzzles made room for them.
    pub dropped: usize,
}

impl Repeat {
    /// How much a mistake in reserve deserves its turn: as much as it cost, and half as much for
    /// each month of its age. Only the order counts, so this is the logarithm.
    fn priority(&self) -> i64 {
        let origin = self.exercise.origin.as_ref();
        let played_at = origin.and_then(|origin| origin.played_at).unwrap_or(self.schedule.due);
        let cost = origin.map_or(1, |origin| origin.cost.max(1));
        played_at + (f64::from(cost).log2() * HALF_LIFE as f64) as i64
    }
}

impl Results {
    /// Counts one more puzzle.
    pub fn count(&mut self, outcome: Outcome) {
        self.tried = self.tried.saturating_add(1);
        self.solved = self.solved.saturating_add((outcome == Outcome::Solved).into());
    }
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            rating: 1200,
            rated: 0,
            history: Vec::new(),
            streak: 0,
            best_streak: 0,
            total: Results::default(),
            motifs: BTreeMap::new(),
            seen: Vec::new(),
            repeats: Vec::new(),
            helping: Helping::default(),
        }
    }
}

impl Progress {
    /// How many puzzles may wait to come back.
    pub const MAX_REPEATS: usize = 10_000;

    /// How many puzzles are remembered as tried.
    pub const MAX_SEEN: usize = 50_000;

    /// Counts an attempt. Only the first at a puzzle moves the rating, and a hint keeps both the
    /// rating and the streak where they are.
    pub fn record(&mut self, exercise: &Exercise, outcome: Outcome, now: i64) {
        let key = exercise.key();
        let is_new = !self.seen.contains(&key);
        self.seen.retain(|&seen| seen != key);
        self.seen.drain(..(self.seen.len() + 1).saturating_sub(Self::MAX_SEEN));
        self.seen.push(key);
        if is_new
            && outcome != Outcome::Helped
            && let Some(difficulty) = exercise.puzzle.rating
        {
            self.rate(difficulty, outcome == Outcome::Solved);
            self.history.pop_if(|last| last.time.div_euclid(DAY) == now.div_euclid(DAY));
            self.history.push(PastRating { time: now, rating: self.rating });
        }
        self.streak = match outcome {
            Outcome::Solved => self.streak.saturating_add(1),
            Outcome::Helped => self.streak,
            Outcome::Missed => 0,
        };
        self.best_streak = self.best_streak.max(self.streak);
        self.total.count(outcome);
        for motif in exercise.motifs() {
            self.motifs.entry(motif.theme().to_owned()).or_default().count(outcome);
        }
        self.schedule(exercise, outcome, now);
    }

    /// Elo's rule, with steps that shrink as the rating settles.
    fn rate(&mut self, difficulty: u16, is_solved: bool) {
        let lead = f64::from(self.rating) - f64::from(difficulty);
        let expected = 1.0 / (1.0 + 10_f64.powf(-lead / 400.0));
        let step = 20.0 + 720.0 / (4.0 + f64::from(self.rated));
        let rating = f64::from(self.rating) + step * (f64::from(u8::from(is_solved)) - expected);
        self.rating = rating.round().clamp(100.0, 3500.0) as u16;
        self.rated = self.rated.saturating_add(1);
    }

    fn schedule(&mut self, exercise: &Exercise, outcome: Outcome, now: i64) {
        let key = exercise.key();
        let Some(index) = self.repeats.iter().position(|repeat| repeat.exercise.key() == key)
        else {
            if outcome != Outcome::Solved {
                self.cut_to(Self::MAX_REPEATS - 1);
                let schedule = Schedule::missed(now);
                let exercise = exercise.clone();
                self.repeats.push(Repeat { exercise, schedule, is_in_reserve: false });
            }
            return;
        };
        let repeat = &mut self.repeats[index];
        if std::mem::take(&mut repeat.is_in_reserve) {
            self.helping.take_one(now);
        }
        repeat.schedule.record(outcome == Outcome::Solved, now);
        if repeat.schedule.solved >= SOLVED_TO_RETIRE && !repeat.exercise.is_own() {
            self.repeats.remove(index);
        }
    }

    /// Whether [recording](Self::record) this attempt would drop another puzzle, to make room.
    pub fn would_drop_repeat(&self, exercise: &Exercise, outcome: Outcome) -> bool {
        outcome != Outcome::Solved && self.is_full() && !self.has_repeat(exercise.key())
    }

    fn is_full(&self) -> bool {
        self.repeats.len() >= Self::MAX_REPEATS
    }

    /// Drops repeats until there are at most `limit`, and says how many. The end of the reserve goes
    /// first, and then what is known best. Among equals, the solver's own mistakes stay, and then
    /// the latest.
    fn cut_to(&mut self, limit: usize) -> usize {
        let excess = self.repeats.len().saturating_sub(limit);
        if excess == 0 {
            return 0;
        }
        let need = |repeat: &Repeat| {
            let priority = if repeat.is_in_reserve { repeat.priority() } else { i64::MAX };
            (priority, Reverse(repeat.schedule.solved), repeat.exercise.is_own())
        };
        let mut order: Vec<usize> = (0..self.repeats.len()).collect();
        order.sort_by_cached_key(|&index| need(&self.repeats[index]));
        let dropped: HashSet<usize> = order.into_iter().take(excess).collect();
        let repeats = std::mem::take(&mut self.repeats).into_iter().enumerate();
        self.repeats = repeats.filter(|(at, _)| !dropped.contains(at)).map(|it| it.1).collect();
        excess
    }

    /// Keeps each of `mistakes` whose position is not kept yet. One that was in reserve is brought
    /// forward if the `intake` asks for that.
    pub fn keep(
        &mut self,
        mistakes: impl IntoIterator<Item = Exercise>,
        intake: Intake,
        now: i64,
    ) -> Kept {
        let keys = self.repeats.iter().map(|repeat| repeat.exercise.key());
        let mut indices: HashMap<u64, usize> = keys.zip(0..).collect();
        let is_in_reserve = intake == Intake::Daily;
        let mut kept = Kept::default();
        for exercise in mistakes {
            let index = *indices.entry(exercise.key()).or_insert(self.repeats.len());
            let repeat = Repeat { exercise, schedule: Schedule::due_at(now), is_in_reserve };
            match self.repeats.get_mut(index) {
                Some(known) if known.exercise.is_own() => {
                    known.is_in_reserve &= is_in_reserve;
                    kept.known += 1;
                    continue;
                }
                Some(missed_puzzle) => *missed_puzzle = repeat,
                None => self.repeats.push(repeat),
            }
            kept.new += 1;
        }
        Kept { dropped: self.cut_to(Self::MAX_REPEATS), ..kept }
    }

    /// Whether the puzzle with this [key](Exercise::key) is to come back.
    pub fn has_repeat(&self, key: u64) -> bool {
        self.repeats.iter().any(|repeat| repeat.exercise.key() == key)
    }

    /// Keeps the puzzle with this [key](Exercise::key) from coming back.
    pub fn remove(&mut self, key: u64) {
        self.repeats.retain(|repeat| repeat.exercise.key() != key);
    }

    /// The repeats in the order that they are set: own mistakes first, and the longest due first.
    /// The reserve follows the other mistakes, with the recent and costly first.
    pub fn queue(&self) -> Vec<&Repeat> {
        let mut queue: Vec<&Repeat> = self.repeats.iter().collect();
        queue.sort_by_cached_key(|repeat| {
            let turn = if repeat.is_in_reserve { -repeat.priority() } else { repeat.schedule.due };
            (!repeat.exercise.is_own(), repeat.is_in_reserve, turn)
        });
        queue
    }

    /// Those of the [queue](Self::queue) that are due. Of the reserve, that is the day's helping.
    pub fn due(&self, now: i64) -> Vec<&Repeat> {
        let mut turns = 0..self.helping.left(now);
        let mut queue = self.queue();
        queue.retain(|it| {
            if it.is_in_reserve { turns.next().is_some() } else { it.schedule.is_due(now) }
        });
        queue
    }

    /// Which of `candidates`, each a key and a rating, to set next: a new one near the solver's
    /// rating, or else the one that was tried longest ago.
    pub fn choose(&self, candidates: impl Iterator<Item = (u64, Option<u16>)>) -> Option<usize> {
        let seen: HashSet<u64> = self.seen.iter().copied().collect();
        let candidates: Vec<_> = candidates.collect();
        let distance = |&(_, &(key, rating)): &(usize, &(u64, Option<u16>))| {
            let scatter = key.rotate_right(self.total.tried % u64::BITS) % RATING_SPREAD;
            u64::from(rating.unwrap_or(self.rating).abs_diff(self.rating)) + scatter
        };
        let new = candidates.iter().enumerate().filter(|(_, (key, _))| !seen.contains(key));
        new.min_by_key(distance).map(|(index, _)| index).or_else(|| {
            let indices: HashMap<u64, usize> = candidates.iter().map(|it| it.0).zip(0..).collect();
            self.seen.iter().find_map(|key| indices.get(key).copied())
        })
    }
}
