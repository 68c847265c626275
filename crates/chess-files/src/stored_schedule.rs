//! The scheduler's records, as the files of puzzles and of openings both hold them.

use chess_study::scheduler::{Helping, Schedule};
use cli_support::json;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Helping")]
pub(crate) struct StoredHelping {
    started: i64,
    taken: usize,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredSchedule {
    #[serde(with = "json::as_text")]
    due: Timestamp,
    solved: u32,
}

/// The time `seconds` after 1970, or the nearest whole second that can be written.
pub(crate) fn timestamp(seconds: i64) -> Timestamp {
    let seconds = seconds.clamp(Timestamp::MIN.as_second(), Timestamp::MAX.as_second());
    Timestamp::from_second(seconds).expect("it is in range")
}

impl From<Schedule> for StoredSchedule {
    fn from(Schedule { due, solved }: Schedule) -> Self {
        Self { due: timestamp(due), solved }
    }
}

impl From<StoredSchedule> for Schedule {
    fn from(StoredSchedule { due, solved }: StoredSchedule) -> Self {
        Self { due: due.as_second(), solved }
    }
}
