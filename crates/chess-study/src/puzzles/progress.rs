//! What a solver has done: a rating, a streak, results by motif, and the puzzles that come back.
//!
//! Times are seconds since 1970, and the caller reads the clock.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Exercise, Outcome};

const MINUTE: i64 = 60;
const DAY: i64 = 24 * 60 * MINUTE;

/// How long a puzzle stays away, by how often in a row it has been solved.
const INTERVALS: [i64; 8] =
    [10 * MINUTE, DAY, 3 * DAY, 7 * DAY, 21 * DAY, 60 * DAY, 150 * DAY, 365 * DAY];

/// A missed puzzle that is not the solver's own comes back until it is solved this often in a row.
const SOLVED_TO_RETIRE: u32 = 4;

/// A new puzzle is up to about this far from the nearest in rating, so that the choice varies.
const RATING_SPREAD: u64 = 150;

/// A solver's record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// On the scale of the puzzles' ratings.
    pub rating: u16,
    /// How many puzzles the rating rests on.
    pub rated: u32,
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
    pub due: i64,
    /// How often in a row it has been solved.
    pub solved: u32,
}

/// What came of [keeping](Progress::keep) mistakes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kept {
    /// How many of their positions were new.
    pub new: usize,
    /// How many waiting puzzles made room for them.
    pub dropped: usize,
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
            streak: 0,
            best_streak: 0,
            total: Results::default(),
            motifs: BTreeMap::new(),
            seen: Vec::new(),
            repeats: Vec::new(),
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
                self.add_repeat(exercise.clone(), now + INTERVALS[0]);
            }
            return;
        };
        let repeat = &mut self.repeats[index];
        repeat.solved = match outcome {
            // Solving it again before its time shows nothing.
            Outcome::Solved if now < repeat.due && repeat.solved > 0 => return,
            Outcome::Solved => repeat.solved.saturating_add(1),
            Outcome::Helped | Outcome::Missed => 0,
        };
        repeat.due = now + INTERVALS[(repeat.solved as usize).min(INTERVALS.len() - 1)];
        if repeat.solved >= SOLVED_TO_RETIRE && !repeat.exercise.is_own() {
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

    /// If there is no room, the puzzle that is known best goes. Among equals, the solver's own
    /// mistakes stay, and then the latest.
    fn add_repeat(&mut self, exercise: Exercise, due: i64) {
        let need = |repeat: &Repeat| (Reverse(repeat.solved), repeat.exercise.is_own());
        if self.is_full()
            && let Some(index) = (0..self.repeats.len()).min_by_key(|&at| need(&self.repeats[at]))
        {
            self.repeats.remove(index);
        }
        self.repeats.push(Repeat { exercise, due, solved: 0 });
    }

    /// Keeps each of `mistakes` whose position is not kept yet, due at once.
    pub fn keep(&mut self, mistakes: impl IntoIterator<Item = Exercise>, now: i64) -> Kept {
        let mut is_own: HashMap<u64, bool> =
            self.repeats.iter().map(|it| (it.exercise.key(), it.exercise.is_own())).collect();
        let mut kept = Kept::default();
        for exercise in mistakes {
            let key = exercise.key();
            match is_own.insert(key, true) {
                Some(true) => continue,
                Some(false) => self.remove(key),
                None => {}
            }
            kept.new += 1;
            kept.dropped += usize::from(self.is_full());
            self.add_repeat(exercise, now);
        }
        kept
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
    pub fn queue(&self) -> Vec<&Repeat> {
        let mut queue: Vec<&Repeat> = self.repeats.iter().collect();
        queue.sort_by_key(|repeat| (!repeat.exercise.is_own(), repeat.due));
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
