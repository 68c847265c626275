//! The file that holds a solver's progress, and their own mistakes.

use std::collections::BTreeMap;
use std::ops::Not;
use std::path::Path;

use chess_study::puzzles::{Exercise, Intake, Outcome, PastRating, Progress, Repeat, Results};
use chess_study::scheduler::Helping;
use cli_support::{Document, FormatError, json};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::found::Found;
use crate::stored_exercise::StoredExercise;
use crate::stored_schedule::{StoredHelping, StoredSchedule, timestamp};

/// [`Progress`], as a [`Store`](cli_support::Store) holds it.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct StoredProgress(pub Progress);

/// Something that happened to a solver's progress.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ProgressChange {
    /// A puzzle was tried.
    Attempt {
        /// The puzzle.
        puzzle: Box<StoredExercise>,
        /// How it went.
        #[serde(with = "StoredOutcome")]
        outcome: Outcome,
        /// When, as [`now`](crate::clock::now) gives it.
        time: i64,
    },
    /// The solver's own mistakes were kept.
    Keep {
        /// A puzzle for each mistake.
        puzzles: Vec<StoredExercise>,
        /// Whether they go into the reserve.
        #[serde(default)]
        reserve: bool,
        /// When, as [`now`](crate::clock::now) gives it.
        time: i64,
    },
    /// A puzzle is not to come back.
    Remove(Box<StoredExercise>),
}

impl ProgressChange {
    /// An attempt at `exercise` that ended at `time`.
    pub fn attempt(exercise: Exercise, outcome: Outcome, time: i64) -> Self {
        Self::Attempt { puzzle: Box::new(StoredExercise(exercise)), outcome, time }
    }

    /// The removal of `exercise` from the puzzles that come back.
    pub fn remove(exercise: Exercise) -> Self {
        Self::Remove(Box::new(StoredExercise(exercise)))
    }

    /// The keeping of the solver's own `mistakes` at `time`.
    pub fn keep(mistakes: Vec<Exercise>, intake: Intake, time: i64) -> Self {
        let puzzles = mistakes.into_iter().map(StoredExercise).collect();
        Self::Keep { puzzles, reserve: intake == Intake::Daily, time }
    }
}

/// The solver's progress in `data_folder`. What cannot be read counts as a fresh start, and is left
/// as it is.
pub fn peek(data_folder: &Path) -> Found<Progress> {
    let Found { value: StoredProgress(progress), damage } = Found::peek(data_folder);
    Found { value: progress, damage }
}

impl Document for StoredProgress {
    const FILE_STEM: &str = "chess-puzzles";
    const WHAT: &str = "puzzle progress";
    const VERSION: u64 = 2;
    const MAX_BYTES: usize = 32 << 20;

    type Change = ProgressChange;

    fn apply(&mut self, change: &ProgressChange) {
        let Self(progress) = self;
        match change {
            ProgressChange::Attempt { puzzle, outcome, time } => {
                progress.record(&puzzle.0, *outcome, *time);
            }
            ProgressChange::Remove(puzzle) => progress.remove(puzzle.0.key()),
            ProgressChange::Keep { puzzles, reserve, time } => {
                let intake = if *reserve { Intake::Daily } else { Intake::AtOnce };
                // Whoever made the change has told the solver of any that make room.
                progress.keep(puzzles.iter().map(|puzzle| puzzle.0.clone()), intake, *time);
            }
        }
    }

    /// Version 2 only allows more: later alternatives, and a reply that is stalemate.
    fn from_version(_: u64, json: &str) -> Result<Self, FormatError> {
        let fields: Fields = serde_json::from_str(json)?;
        let seen: Result<_, _> =
            fields.seen.iter().map(|key| u64::from_str_radix(key, 16)).collect();
        Ok(Self(Progress {
            rating: fields.rating,
            rated: fields.rated,
            history: fields.history.into_iter().map(PastRating::from).collect(),
            streak: fields.streak,
            best_streak: fields.best_streak,
            total: fields.total.into(),
            motifs: fields.motifs.into_iter().map(|(name, it)| (name, it.into())).collect(),
            seen: seen.map_err(|cause| FormatError::Damaged(cause.to_string()))?,
            repeats: fields.repeats.into_iter().map(Repeat::from).collect(),
            helping: fields.helping,
        }))
    }

    fn fields(&self) -> impl Serialize {
        let Self(progress) = self;
        Fields {
            rating: progress.rating,
            rated: progress.rated,
            history: progress.history.iter().map(StoredRating::from).collect(),
            streak: progress.streak,
            best_streak: progress.best_streak,
            total: progress.total.into(),
            motifs: progress.motifs.iter().map(|(name, &it)| (name.clone(), it.into())).collect(),
            repeats: progress.repeats.iter().map(StoredRepeat::from).collect(),
            helping: progress.helping,
            seen: progress.seen.iter().map(|key| format!("{key:016x}")).collect(),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Fields {
    rating: u16,
    rated: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    history: Vec<StoredRating>,
    streak: u32,
    best_streak: u32,
    total: StoredResults,
    motifs: BTreeMap<String, StoredResults>,
    repeats: Vec<StoredRepeat>,
    #[serde(default, with = "StoredHelping", skip_serializing_if = "Helping::is_untouched")]
    helping: Helping,
    seen: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredRating {
    #[serde(with = "json::as_text")]
    time: Timestamp,
    rating: u16,
}

impl From<&PastRating> for StoredRating {
    fn from(&PastRating { time, rating }: &PastRating) -> Self {
        Self { time: timestamp(time), rating }
    }
}

impl From<StoredRating> for PastRating {
    fn from(StoredRating { time, rating }: StoredRating) -> Self {
        Self { time: time.as_second(), rating }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct StoredResults {
    solved: u32,
    tried: u32,
}

impl From<Results> for StoredResults {
    fn from(Results { solved, tried }: Results) -> Self {
        Self { solved, tried }
    }
}

impl From<StoredResults> for Results {
    fn from(StoredResults { solved, tried }: StoredResults) -> Self {
        Self { solved, tried }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Outcome", rename_all = "snake_case")]
enum StoredOutcome {
    Solved,
    Helped,
    Missed,
}

#[derive(Serialize, Deserialize)]
struct StoredRepeat {
    #[serde(flatten)]
    schedule: StoredSchedule,
    #[serde(default, skip_serializing_if = "Not::not")]
    reserve: bool,
    #[serde(flatten)]
    exercise: StoredExercise,
}

impl From<&Repeat> for StoredRepeat {
    fn from(repeat: &Repeat) -> Self {
        Self {
            schedule: repeat.schedule.into(),
            reserve: repeat.is_in_reserve,
            exercise: StoredExercise(repeat.exercise.clone()),
        }
    }
}

impl From<StoredRepeat> for Repeat {
    fn from(stored: StoredRepeat) -> Self {
        Self {
            exercise: stored.exercise.0,
            schedule: stored.schedule.into(),
            is_in_reserve: stored.reserve,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_version_of_pending_changes_opens_whole() {
        let folder = tempfile::tempdir().unwrap();
        let json = include_str!("../../../fixtures/chess-puzzles/pending-1.json");
        std::fs::write(folder.path().join("chess-puzzles.pending-1.json"), json).unwrap();
        let progress = peek(folder.path()).value;
        assert_eq!(progress.total, Results { solved: 0, tried: 1 });
        let [own, missed] = &progress.repeats[..] else { panic!("{progress:?}") };
        assert!(own.exercise.is_own() && !missed.exercise.is_own());
        // A mistake is due at once, and a missed puzzle after ten minutes.
        assert_eq!((own.schedule.due, missed.schedule.due), (1_798_761_600, 1_798_761_700 + 600));
    }

    #[test]
    fn the_first_version_opens_whole() {
        let json = include_str!("../../../fixtures/chess-puzzles/version-1.json");
        let stored = StoredProgress::from_json(json).unwrap();
        assert_eq!(stored.to_json(), json.replace("\"version\": 1", "\"version\": 2"));
        let Progress { rating, streak, motifs, seen, repeats, .. } = stored.0;
        assert_eq!((rating, streak, motifs["fork"]), (1342, 2, Results { solved: 3, tried: 4 }));
        let [own, missed] = &repeats[..] else { panic!("{repeats:?}") };
        assert_eq!((own.schedule.due, own.exercise.puzzle.solution().len()), (1_798_761_600, 3));
        assert!(own.exercise.is_own() && !missed.exercise.is_own());
        assert_eq!(seen, [own.exercise.key(), missed.exercise.key()]);
    }

    #[test]
    fn the_second_version_opens_whole() {
        let json = include_str!("../../../fixtures/chess-puzzles/version-2.json");
        let stored = StoredProgress::from_json(json).unwrap();
        assert_eq!(stored.to_json(), json);
        let [fork, stalemate, own] = &stored.0.repeats[..] else { panic!("{stored:?}") };
        assert!(fork.exercise.alternatives.iter().map(|it| it.ply).eq([2]));
        assert_eq!(stalemate.exercise.puzzle.solution().len(), 2);
        let origin = own.exercise.origin.as_ref().unwrap();
        assert!(own.is_in_reserve && origin.kind.to_string() == "missing a capture");
    }
}
