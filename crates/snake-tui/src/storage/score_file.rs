//! Every score table, the daily history, the duels' tallies and the runs that were put aside.

use std::collections::BTreeMap;

use cli_support::{Document, FormatError, json};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use snake_core::{Daily, DailyHistory, DailyResult, GameEntry, Rival, Scoreboard, TableId};

use super::matches::Matches;
use super::put_aside_run::PutAsideRun;
use super::score_change::{ScoreChange, TableEntry};
use super::stored_day::StoredDay;
use super::stored_entry::StoredEntry;

static NO_SCORES: Scoreboard = Scoreboard::new();

/// What the score file holds. All that the end of a run changes is in one file, so that it changes
/// together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScoreFile {
    last_name: Option<String>,
    /// None of them is empty.
    tables: BTreeMap<TableId, Scoreboard>,
    daily: DailyHistory,
    matches: Vec<Matches>,
    /// Newest first.
    put_aside: Vec<PutAsideRun>,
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

    pub(crate) fn daily(&self) -> &DailyHistory {
        &self.daily
    }

    /// The matches against `rival`, or between two people.
    pub(crate) fn matches(&self, rival: Option<Rival>) -> Matches {
        let none = Matches::none(rival);
        self.matches.iter().find(|known| known.has_opponent_of(&none)).cloned().unwrap_or(none)
    }

    /// Reverses each scoreboard that does not run the way wanted. The file is always best first.
    pub(crate) fn set_reversed(&mut self, is_reversed: bool) {
        for scoreboard in self.tables.values_mut() {
            if scoreboard.is_reversed() != is_reversed {
                scoreboard.reverse();
            }
        }
    }

    /// Newest first.
    pub(crate) fn put_aside(&self) -> &[PutAsideRun] {
        &self.put_aside
    }

    fn add(&mut self, table: &TableId, entry: GameEntry) {
        if let &TableId::Daily(daily) = table {
            self.daily.record(daily, daily_result(&entry));
        }
        let scoreboard = self.tables.entry(table.clone()).or_default();
        // A run that goes on brings its entry's name, which may have been changed since.
        if entry.run_id().and_then(|id| scoreboard.find_run(id)).is_none() {
            self.last_name = Some(entry.name().to_owned());
        }
        scoreboard.add(entry);
    }

    fn add_matches(&mut self, more: &Matches) {
        match self.matches.iter_mut().find(|known| known.has_opponent_of(more)) {
            Some(known) => known.add(more),
            None => self.matches.push(more.clone()),
        }
    }

    /// Before version 3, the tables were the only record of days and matches.
    fn take_history_from_tables(&mut self) {
        let mut matches = Vec::new();
        for (table, scoreboard) in &self.tables {
            if let &TableId::Daily(daily) = table
                && let Some(entry) = scoreboard.get(1)
            {
                self.daily.record(daily, daily_result(entry));
            }
            matches.extend(
                scoreboard.ranked().filter_map(|(_, entry)| Matches::of_entry(table, entry)),
            );
        }
        for one in &matches {
            self.add_matches(one);
        }
    }

    /// The scoreboard that holds the entry, and its rank there.
    fn locate(&mut self, wanted: &TableEntry) -> Option<(&mut Scoreboard, usize)> {
        let scoreboard = self.tables.get_mut(&wanted.table)?;
        let (rank, _) = scoreboard.find(|entry| wanted.entry.matches(entry))?;
        Some((scoreboard, rank))
    }
}

fn daily_result(entry: &GameEntry) -> DailyResult {
    DailyResult {
        run_id: entry.run_id(),
        score: entry.score(),
        length: entry.length(),
        is_practice: entry.is_practice(),
    }
}

/// Each version only adds to the one before, so one type reads them all.
#[derive(Serialize, Deserialize)]
struct StoredFile {
    #[serde(skip_serializing_if = "Option::is_none")]
    last_name: Option<String>,
    tables: Vec<StoredTable>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    days: Vec<StoredDay>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rehearsed: Vec<Date>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    matches: Vec<Matches>,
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
    const VERSION: u64 = 3;
    const MAX_BYTES: usize = 64 << 20;

    type Change = ScoreChange;

    fn apply(&mut self, change: &ScoreChange) {
        match change {
            ScoreChange::Add(TableEntry { table, entry: stored }) => {
                let entry = stored.in_table(table);
                // A duel that was left pending before version 3 has no change for its tally.
                if !stored.has_rounds()
                    && let Some(one) = Matches::of_entry(table, &entry)
                {
                    self.add_matches(&one);
                }
                self.add(table, entry);
            }
            ScoreChange::Rename(wanted, name) => {
                if let Some((scoreboard, rank)) = self.locate(wanted) {
                    scoreboard.rename(rank, name.clone());
                }
            }
            ScoreChange::Remove(wanted) => {
                if let Some((scoreboard, rank)) = self.locate(wanted) {
                    scoreboard.remove(rank);
                }
            }
            ScoreChange::PutAside(run) => {
                self.put_aside.retain(|other| other.run != run.run);
                self.put_aside.insert(0, run.clone());
            }
            &ScoreChange::EndRun(id) => self.put_aside.retain(|other| other.run != id),
            ScoreChange::Name(name) => self.last_name = Some(name.clone()),
            ScoreChange::Day(day) => day.record_in(&mut self.daily),
            &ScoreChange::Rehearse(date) => self.daily.rehearse(Daily::new(date)),
            ScoreChange::Matches(more) => self.add_matches(more),
        }
        self.tables.retain(|_, scoreboard| !scoreboard.is_empty());
    }

    /// Replays are read, and not verified.
    fn from_version(version: u64, json: &str) -> Result<Self, FormatError> {
        let stored: StoredFile = serde_json::from_str(json)?;
        let mut tables = BTreeMap::<TableId, Scoreboard>::new();
        for StoredTable { name, entries } in stored.tables {
            for entry in &entries {
                let scoreboard = tables.entry(name.clone()).or_default();
                let count = scoreboard.len();
                scoreboard.add(entry.in_table(&name));
                if scoreboard.len() == count {
                    let fault = "too many entries, a run twice, or a score of 0";
                    return Err(FormatError::Damaged(format!("table {name} has {fault}")));
                }
            }
        }
        let mut daily = DailyHistory::default();
        for day in &stored.days {
            day.record_in(&mut daily);
        }
        for &date in &stored.rehearsed {
            daily.rehearse(Daily::new(date));
        }
        let StoredFile { last_name, matches, put_aside, .. } = stored;
        let mut file = Self { last_name, tables, daily, matches, put_aside };
        if version < 3 {
            file.take_history_from_tables();
        }
        Ok(file)
    }

    fn fields(&self) -> impl Serialize {
        let tables = self.tables().map(|(name, scoreboard)| StoredTable {
            name: name.clone(),
            entries: scoreboard.best_first().map(|(_, entry)| entry.into()).collect(),
        });
        StoredFile {
            last_name: self.last_name.clone(),
            tables: tables.collect(),
            days: self.daily.results().map(|(day, result)| StoredDay::new(day, result)).collect(),
            rehearsed: self.daily.rehearsed().map(Daily::date).collect(),
            matches: self.matches.clone(),
            put_aside: self.put_aside.clone(),
        }
    }
}
