//! The changes that can be made to the score file.

use cli_support::json;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use snake_core::{Daily, DailyResult, GameEntry, TableId};

use super::matches::Matches;
use super::put_aside_run::PutAsideRun;
use super::stored_day::StoredDay;
use super::stored_entry::StoredEntry;

/// One edit of the score file. Its JSON is what a pending file holds.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScoreChange {
    Add(TableEntry),
    Rename(TableEntry, String),
    Remove(TableEntry),
    PutAside(PutAsideRun),
    /// The run with this id can no longer be resumed.
    EndRun(u64),
    /// Later scores get this name.
    Name(String),
    /// A run of a daily board has begun.
    Day(StoredDay),
    /// The daily board of this date was played in another game.
    Rehearse(Date),
    /// More matches have been played.
    Matches(Matches),
}

/// An entry, and the table that it belongs to.
#[derive(Debug, Serialize, Deserialize)]
pub struct TableEntry {
    #[serde(with = "json::as_text")]
    pub(super) table: TableId,
    pub(super) entry: StoredEntry,
}

impl ScoreChange {
    pub(crate) fn add(table: &TableId, entry: &GameEntry) -> Self {
        Self::Add(TableEntry { table: table.clone(), entry: entry.into() })
    }

    pub(crate) fn rename(table: &TableId, entry: &GameEntry, name: &str) -> Self {
        let entry = StoredEntry::without_replay(entry);
        Self::Rename(TableEntry { table: table.clone(), entry }, name.to_owned())
    }

    pub(crate) fn remove(table: &TableId, entry: &GameEntry) -> Self {
        Self::Remove(TableEntry { table: table.clone(), entry: StoredEntry::without_replay(entry) })
    }

    pub(crate) fn day(daily: Daily, result: DailyResult) -> Self {
        Self::Day(StoredDay::new(daily, result))
    }

    /// The table and the entry, if this adds one.
    pub(crate) fn added_entry(&self) -> Option<(&TableId, GameEntry)> {
        let Self::Add(TableEntry { table, entry }) = self else { return None };
        Some((table, entry.into()))
    }
}
