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

impl From<Schedule> for StoredSchedule {
    fn from(Schedule { due, solved }: Schedule) -> Self {
        Self { due: Timestamp::from_second(due).unwrap_or(Timestamp::MAX), solved }
    }
}

impl From<StoredSchedule> for Schedule {
    fn from(StoredSchedule { due, solved }: StoredSchedule) -> Self {
        Self { due: due.as_second(), solved }
    }
}
