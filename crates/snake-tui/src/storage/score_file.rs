//! Every score table, and the JSON that stores them.

use std::collections::BTreeMap;

use cli_support::{Document, FormatError, json};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use snake_core::{Claim, Ending, GameEntry, Replay, Scoreboard, Settings, Table, Turns};

static NO_SCORES: Scoreboard = Scoreboard::new();

/// What the score file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScoreFile {
    last_name: Option<String>,
    /// None of them is empty.
    tables: BTreeMap<Table, Scoreboard>,
}

impl ScoreFile {
    /// The name under which a score was last recorded.
    pub(crate) fn last_name(&self) -> Option<&str> {
        self.last_name.as_deref()
    }

    pub(crate) fn tables(&self) -> impl Iterator<Item = (Table, &Scoreboard)> {
        self.tables.iter().map(|(&table, board)| (table, board))
    }

    pub(crate) fn table(&self, table: Table) -> &Scoreboard {
        self.tables.get(&table).unwrap_or(&NO_SCORES)
    }

    pub(crate) fn add(&mut self, table: Table, entry: GameEntry) {
        self.last_name = Some(entry.name().to_owned());
        if self.table(table).rank_for(entry.score()).is_some() {
            self.tables.entry(table).or_default().add(entry);
        }
    }

    /// Entries are named by value here and in [`remove`](Self::remove), because another game may
    /// have changed the ranks since they were shown.
    pub(crate) fn rename(&mut self, table: Table, entry: &GameEntry, name: &str) {
        self.last_name = Some(name.to_owned());
        if let Some(board) = self.tables.get_mut(&table)
            && let Some(rank) = board.rank_of(entry)
        {
            board.rename(rank, name.to_owned());
        }
    }

    pub(crate) fn remove(&mut self, table: Table, entry: &GameEntry) {
        if let Some(board) = self.tables.get_mut(&table)
            && let Some(rank) = board.rank_of(entry)
        {
            board.remove(rank);
        }
        self.tables.retain(|_, board| !board.is_empty());
    }
}

impl Document for ScoreFile {
    const FILE_STEM: &str = "snake-scores";
    const WHAT: &str = "scores";
    const VERSION: u64 = 1;
    const MAX_BYTES: usize = 64 << 20;

    /// The replays are not played through.
    fn from_version(_version: u64, json: &str) -> Result<Self, FormatError> {
        let stored: StoredFile = serde_json::from_str(json)?;
        let mut tables = BTreeMap::<Table, Scoreboard>::new();
        for StoredTable { name, entries } in stored.tables {
            for entry in entries {
                let board = tables.entry(name).or_default();
                if board.len() == Scoreboard::CAPACITY || board.add(entry.try_into()?).is_none() {
                    let fault = format!("table {name} has too many entries, or a score of 0");
                    return Err(FormatError::Damaged(fault));
                }
            }
        }
        Ok(Self { last_name: stored.last_name, tables })
    }

    fn fields(&self) -> impl Serialize {
        let tables = self.tables().map(|(name, board)| StoredTable {
            name,
            entries: board.best_first().into_iter().map(|(_, entry)| entry.into()).collect(),
        });
        StoredFile { last_name: self.last_name.clone(), tables: tables.collect() }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredFile {
    #[serde(skip_serializing_if = "Option::is_none")]
    last_name: Option<String>,
    tables: Vec<StoredTable>,
}

#[derive(Serialize, Deserialize)]
struct StoredTable {
    #[serde(with = "json::as_text")]
    name: Table,
    entries: Vec<StoredEntry>,
}

#[derive(Serialize, Deserialize)]
struct StoredEntry {
    name: String,
    score: u32,
    length: usize,
    date: Date,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<StoredReplay>,
}

#[derive(Serialize, Deserialize)]
struct StoredReplay {
    #[serde(with = "json::as_text")]
    settings: Settings,
    /// A string, because many JSON tools round numbers above 2⁵³.
    #[serde(with = "json::as_text")]
    seed: u64,
    ticks: u32,
    #[serde(with = "json::as_text")]
    ending: Ending,
    #[serde(with = "json::as_text")]
    turns: Turns,
}

impl From<&GameEntry> for StoredEntry {
    fn from(entry: &GameEntry) -> Self {
        Self {
            name: entry.name().to_owned(),
            score: entry.score(),
            length: entry.length(),
            date: entry.date(),
            replay: entry.replay().map(|replay| StoredReplay {
                settings: replay.settings(),
                seed: replay.seed(),
                ticks: replay.claim().ticks(),
                ending: replay.claim().ending(),
                turns: replay.turns().clone(),
            }),
        }
    }
}

impl TryFrom<StoredEntry> for GameEntry {
    type Error = FormatError;

    fn try_from(stored: StoredEntry) -> Result<Self, FormatError> {
        let StoredEntry { name, score, length, date, replay } = stored;
        let replay = replay.map(|StoredReplay { settings, seed, ticks, ending, turns }| {
            Replay::new(settings, seed, turns, Claim::new(score, ticks, ending))
        });
        let replay = replay.transpose().map_err(|error| FormatError::Damaged(error.to_string()))?;
        Ok(Self::new(name, score, length, date).with_replay(replay))
    }
}
