//! Every score table, and the runs that were put aside.

use std::collections::BTreeMap;

use cli_support::{Document, FormatError, json};
use serde::{Deserialize, Serialize};
use snake_core::{GameEntry, Scoreboard, TableId};

use super::stored_entry::StoredEntry;

/// Past this many the oldest is dropped; its score has counted already.
const MAX_PUT_ASIDE: usize = 20;

static NO_SCORES: Scoreboard = Scoreboard::new();

/// What the score file holds. A run's score and its being put aside are in one file, so that they
/// change together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScoreFile {
    last_name: Option<String>,
    /// None of them is empty.
    tables: BTreeMap<TableId, Scoreboard>,
    /// Newest first.
    put_aside: Vec<PutAsideRun>,
}

/// A run that can be resumed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PutAsideRun {
    pub(crate) run: u64,
    #[serde(with = "json::as_text")]
    pub(crate) table: TableId,
    pub(crate) score: u32,
    pub(crate) practice: bool,
    /// The text of a replay file, read only when the run is resumed.
    pub(crate) replay: String,
    /// The same, of the ghost that it was racing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) ghost: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScoreChange {
    Add(TableEntry),
    Rename(TableEntry, String),
    Remove(TableEntry),
    PutAside(PutAsideRun),
    /// The run with this id can no longer be resumed.
    EndRun(u64),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct TableEntry {
    #[serde(with = "json::as_text")]
    table: TableId,
    entry: StoredEntry,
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

    /// The table and the score, if this adds one.
    pub(crate) fn added_score(&self) -> Option<(&TableId, u32)> {
        let Self::Add(TableEntry { table, entry }) = self else { return None };
        Some((table, GameEntry::from(entry).score()))
    }
}

impl ScoreFile {
    /// The name under which a score was last recorded.
    pub(crate) fn last_name(&self) -> Option<&str> {
        self.last_name.as_deref()
    }

    pub(crate) fn tables(&self) -> impl Iterator<Item = (&TableId, &Scoreboard)> {
        self.tables.iter()
    }

    pub(crate) fn table(&self, table: &TableId) -> &Scoreboard {
        self.tables.get(table).unwrap_or(&NO_SCORES)
    }

    /// Reverses each scoreboard that does not run the way wanted. The file is always best first.
    pub(crate) fn set_reversed(&mut self, is_reversed: bool) {
        for board in self.tables.values_mut() {
            if board.is_reversed() != is_reversed {
                board.reverse();
            }
        }
    }

    /// Newest first.
    pub(crate) fn put_aside(&self) -> &[PutAsideRun] {
        &self.put_aside
    }

    /// The scoreboard that holds the entry, and its rank there.
    fn locate(&mut self, wanted: &TableEntry) -> Option<(&mut Scoreboard, usize)> {
        let board = self.tables.get_mut(&wanted.table)?;
        let (rank, _) = board.find(|entry| wanted.entry.matches(entry))?;
        Some((board, rank))
    }
}

/// Version 2 only adds to version 1, so one type reads both.
#[derive(Serialize, Deserialize)]
struct StoredFile {
    #[serde(skip_serializing_if = "Option::is_none")]
    last_name: Option<String>,
    tables: Vec<StoredTable>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    put_aside: Vec<PutAsideRun>,
}

#[derive(Serialize, Deserialize)]
struct StoredTable {
    #[serde(with = "json::as_text")]
    name: TableId,
    entries: Vec<StoredEntry>,
}

impl Document for ScoreFile {
    const FILE_STEM: &str = "snake-scores";
    const WHAT: &str = "scores";
    const VERSION: u64 = 2;
    const MAX_BYTES: usize = 64 << 20;

    type Change = ScoreChange;

    fn apply(&mut self, change: &ScoreChange) {
        match change {
            ScoreChange::Add(TableEntry { table, entry }) => {
                let entry = GameEntry::from(entry);
                self.last_name = Some(entry.name().to_owned());
                self.tables.entry(table.clone()).or_default().add(entry);
            }
            ScoreChange::Rename(wanted, name) => {
                if let Some((board, rank)) = self.locate(wanted) {
                    board.rename(rank, name.clone());
                }
                // Mending the name that later scores would get mends those too.
                if self.last_name() == Some(GameEntry::from(&wanted.entry).name()) {
                    self.last_name = Some(name.clone());
                }
            }
            ScoreChange::Remove(wanted) => {
                if let Some((board, rank)) = self.locate(wanted) {
                    board.remove(rank);
                }
            }
            ScoreChange::PutAside(run) => {
                self.put_aside.retain(|other| other.run != run.run);
                self.put_aside.insert(0, run.clone());
                self.put_aside.truncate(MAX_PUT_ASIDE);
            }
            &ScoreChange::EndRun(id) => self.put_aside.retain(|other| other.run != id),
        }
        self.tables.retain(|_, board| !board.is_empty());
    }

    /// Replays are read, and not played through.
    fn from_version(_version: u64, json: &str) -> Result<Self, FormatError> {
        let stored: StoredFile = serde_json::from_str(json)?;
        let mut tables = BTreeMap::<TableId, Scoreboard>::new();
        for StoredTable { name, entries } in stored.tables {
            for entry in &entries {
                let board = tables.entry(name.clone()).or_default();
                let count = board.len();
                board.add(entry.into());
                if board.len() == count {
                    let fault = "too many entries, a run twice, or a score of 0";
                    return Err(FormatError::Damaged(format!("table {name} has {fault}")));
                }
            }
        }
        Ok(Self { last_name: stored.last_name, tables, put_aside: stored.put_aside })
    }

    fn fields(&self) -> impl Serialize {
        let tables = self.tables().map(|(name, board)| StoredTable {
            name: name.clone(),
            entries: board.best_first().map(|(_, entry)| entry.into()).collect(),
        });
        StoredFile {
            last_name: self.last_name.clone(),
            tables: tables.collect(),
            put_aside: self.put_aside.clone(),
        }
    }
}
