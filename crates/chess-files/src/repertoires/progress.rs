//! The file that holds what a player has learnt of their repertoire.

use std::collections::BTreeMap;
use std::fmt;
use std::num::ParseIntError;
use std::path::Path;
use std::str::FromStr;

use anyhow::Result;
use chess_core::Position;
use chess_study::repertoire::{Progress, ProgressKey};
use chess_study::scheduler::{Helping, Schedule};
use cli_support::{Document, FormatError, Store, json};
use serde::{Deserialize, Serialize};

use crate::stored_schedule::{StoredHelping, StoredSchedule};

/// [`Progress`], as a [`Store`] holds it.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct StoredProgress(pub Progress);

/// Something that happened to one move.
#[derive(Debug, Serialize, Deserialize)]
pub struct ProgressChange {
    #[serde(with = "json::as_text")]
    position: StoredKey,
    event: Event,
    time: i64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Event {
    Right,
    Missed,
    Lapse,
}

impl ProgressChange {
    /// An answer in the drill at `time`.
    pub fn answer(key: ProgressKey, is_right: bool, time: i64) -> Self {
        let event = if is_right { Event::Right } else { Event::Missed };
        Self { position: StoredKey(key), event, time }
    }

    /// The news, at `time`, that the move was forgotten in a game.
    pub fn lapse(key: ProgressKey, time: i64) -> Self {
        Self { position: StoredKey(key), event: Event::Lapse, time }
    }
}

/// Makes the player's move in each of `positions` due at `now`. Returns a sentence for a file of
/// progress that was damaged.
///
/// # Errors
///
/// If that cannot be saved.
pub fn lapse<'a>(
    data_folder: &Path,
    positions: impl IntoIterator<Item = &'a Position>,
    now: i64,
) -> Result<Vec<String>> {
    let changes = positions.into_iter().map(|it| ProgressChange::lapse(ProgressKey::of(it), now));
    let mut store = Store::<StoredProgress>::in_folder(data_folder);
    store.change(changes)?;
    Ok(store.take_warnings())
}

impl Document for StoredProgress {
    const FILE_STEM: &str = "chess-repertoire-progress";
    const WHAT: &str = "repertoire progress";
    const VERSION: u64 = 1;
    const MAX_BYTES: usize = 32 << 20;

    type Change = ProgressChange;

    fn apply(&mut self, change: &ProgressChange) {
        let Self(progress) = self;
        let StoredKey(key) = change.position;
        match change.event {
            Event::Right => progress.record(key, true, change.time),
            Event::Missed => progress.record(key, false, change.time),
            Event::Lapse => progress.lapse(key, change.time),
        }
    }

    fn from_version(_: u64, json: &str) -> Result<Self, FormatError> {
        let Fields { helping, positions } = serde_json::from_str(json)?;
        let mut schedules = BTreeMap::new();
        for (key, schedule) in positions {
            let key = key.parse::<StoredKey>();
            let StoredKey(key) = key.map_err(|cause| FormatError::Damaged(cause.to_string()))?;
            schedules.insert(key, Schedule::from(schedule));
        }
        Ok(Self(Progress { schedules, helping }))
    }

    fn fields(&self) -> impl Serialize {
        let Self(Progress { schedules, helping }) = self;
        let positions = schedules.iter().map(|(&key, &it)| (StoredKey(key).to_string(), it.into()));
        Fields { helping: *helping, positions: positions.collect() }
    }
}

#[derive(Serialize, Deserialize)]
struct Fields {
    #[serde(with = "StoredHelping")]
    helping: Helping,
    positions: BTreeMap<String, StoredSchedule>,
}

/// A key as 16 hex digits, since JSON's numbers cannot hold it.
#[derive(Clone, Copy, Debug)]
struct StoredKey(ProgressKey);

impl fmt::Display for StoredKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(ProgressKey(key)) = self;
        write!(formatter, "{key:016x}")
    }
}

impl FromStr for StoredKey {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        u64::from_str_radix(text, 16).map(|key| Self(ProgressKey(key)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NEW_YEAR: i64 = 1_798_761_600;
    const FIRST_VERSION: &str =
        include_str!("../../../../fixtures/repertoire-progress/version-1.json");

    fn schedule_at_start(folder: &Path) -> Schedule {
        let mut store = Store::<StoredProgress>::in_folder(folder);
        store.refresh().unwrap();
        store.get().0.schedules[&ProgressKey::of(&Position::start())]
    }

    #[test]
    fn the_first_version_opens_whole() {
        let stored = StoredProgress::from_json(FIRST_VERSION).unwrap();
        assert_eq!(stored.to_json(), FIRST_VERSION);
        let Progress { schedules, helping } = stored.0;
        assert_eq!((schedules.len(), helping.left(NEW_YEAR)), (2, 8));
        let first_move = schedules[&ProgressKey::of(&Position::start())];
        assert_eq!(first_move, Schedule { due: NEW_YEAR + 86_400, solved: 1 });
    }

    #[test]
    fn the_first_version_of_pending_changes_opens_whole() {
        let folder = tempfile::tempdir().unwrap();
        let json = include_str!("../../../../fixtures/repertoire-progress/pending-1.json");
        let path = folder.path().join("chess-repertoire-progress.pending-1.json");
        std::fs::write(path, json).unwrap();
        // It was missed, forgotten in a game, and then found.
        let due = NEW_YEAR + 20 + 86_400;
        assert_eq!(schedule_at_start(folder.path()), Schedule { due, solved: 1 });
    }

    #[test]
    fn a_lapse_makes_a_known_move_due() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("chess-repertoire-progress.json");
        std::fs::write(path, FIRST_VERSION).unwrap();
        lapse(folder.path(), [&Position::start()], NEW_YEAR + 5).unwrap();
        assert_eq!(schedule_at_start(folder.path()), Schedule::due_at(NEW_YEAR + 5));
    }
}
