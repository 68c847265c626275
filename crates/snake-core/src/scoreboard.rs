//! A table of the best games.

use jiff::civil::Date;
use linkedlist::LinkedList;

use crate::Replay;

/// One finished game on a [`Scoreboard`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameEntry {
    name: String,
    score: u32,
    length: usize,
    date: Date,
    replay: Option<Replay>,
}

impl GameEntry {
    /// An entry with no replay.
    pub fn new(name: String, score: u32, length: usize, date: Date) -> Self {
        Self { name, score, length, date, replay: None }
    }

    /// The same entry with this replay, or with none.
    pub fn with_replay(self, replay: Option<Replay>) -> Self {
        Self { replay, ..self }
    }

    /// The player's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Changes the player's name.
    pub fn set_name(&mut self, name: String) {
        self.name = name;
    }

    /// The points scored.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// The snake's length at the end.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The day on which the game ended.
    pub fn date(&self) -> Date {
        self.date
    }

    /// The game itself, if it was kept.
    pub fn replay(&self) -> Option<&Replay> {
        self.replay.as_ref()
    }
}

/// The best games of one table, best first. Ranks count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scoreboard {
    entries: LinkedList<GameEntry>,
}

impl Scoreboard {
    /// How many entries a scoreboard keeps.
    pub const CAPACITY: usize = 15;

    /// A scoreboard with no entries.
    pub const fn new() -> Self {
        Self { entries: LinkedList::new() }
    }

    /// The rank that `score` would take: behind older entries that equal it. A score of 0 takes
    /// none, and on a full scoreboard neither does one that beats nobody.
    pub fn rank_for(&self, score: u32) -> Option<usize> {
        let ahead = self.entries.iter().take_while(|entry| entry.score >= score).count();
        (score > 0 && ahead < Self::CAPACITY).then_some(ahead + 1)
    }

    /// Adds `entry` at the [rank for its score](Self::rank_for), which is returned. The last entry
    /// of a full scoreboard makes way.
    pub fn add(&mut self, entry: GameEntry) -> Option<usize> {
        let rank = self.rank_for(entry.score)?;
        self.entries.insert(rank - 1, entry);
        self.entries.truncate(Self::CAPACITY);
        Some(rank)
    }

    /// Removes and returns the entry at `rank`; those behind it move up.
    pub fn remove(&mut self, rank: usize) -> Option<GameEntry> {
        self.entries.remove(rank.checked_sub(1)?)
    }

    /// Gives the entry at `rank`, if there is one, another name.
    pub fn rename(&mut self, rank: usize, name: String) {
        if let Some(entry) = rank.checked_sub(1).and_then(|index| self.entries.get_mut(index)) {
            entry.set_name(name);
        }
    }

    /// The entry at `rank`.
    pub fn get(&self, rank: usize) -> Option<&GameEntry> {
        self.entries.get(rank.checked_sub(1)?)
    }

    /// The rank of the newest entry that equals `entry`.
    pub fn rank_of(&self, entry: &GameEntry) -> Option<usize> {
        (1..).zip(&self.entries).filter(|(_, other)| *other == entry).map(|(rank, _)| rank).last()
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The entries with their ranks, best first.
    pub fn best_first(&self) -> LinkedList<(usize, &GameEntry)> {
        (1..).zip(&self.entries).collect()
    }

    /// The entries with their ranks, lowest first.
    pub fn lowest_first(&self) -> LinkedList<(usize, &GameEntry)> {
        let mut ranked = self.best_first();
        ranked.reverse();
        ranked
    }
}
