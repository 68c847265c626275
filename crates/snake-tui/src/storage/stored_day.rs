//! One day of the daily history as the score file spells it.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use snake_core::{Daily, DailyHistory, DailyResult};

#[derive(Debug, Serialize, Deserialize)]
pub struct StoredDay {
    date: Date,
    score: u32,
    length: usize,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    practice: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<u64>,
}

impl StoredDay {
    pub(super) fn new(daily: Daily, result: DailyResult) -> Self {
        let DailyResult { run_id, score, length, is_practice } = result;
        Self { date: daily.date(), score, length, practice: is_practice, run: run_id }
    }

    pub(super) fn record_in(&self, history: &mut DailyHistory) {
        let &Self { date, score, length, practice, run } = self;
        let result = DailyResult { run_id: run, score, length, is_practice: practice };
        history.record(Daily::new(date), result);
    }
}
