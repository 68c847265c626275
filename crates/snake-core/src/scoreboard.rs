//! A table of the best games.

use std::cmp::Ordering;
use std::mem;

use jiff::civil::Date;
use linkedlist::LinkedList;

use crate::Replay;

/// What an entry has kept of its game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum KeptReplay {
    /// Nothing.
    #[default]
    Missing,
    /// A replay, which has not been verified.
    Whole(Replay),
    /// Text that does not read as a replay, kept so that someone can mend it.
    Damaged(String),
}

/// One game on a [`Scoreboard`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameEntry {
    /// The player's name.
    pub name: String,
    /// The points scored.
    pub score: u32,
    /// The snake's length at the end.
    pub length: usize,
    /// The day on which the game ended.
    pub date: Date,
    /// Whether the player chose the board, and so could know it.
    pub is_practice: bool,
    /// The same for each stage of a run that was put aside and resumed.
    pub run_id: Option<u64>,
    /// The game itself.
    pub replay: KeptReplay,
}

impl GameEntry {
    /// An entry with no replay, that is not practice.
    pub fn new(name: String, score: u32, length: usize, date: Date) -> Self {
        let replay = KeptReplay::Missing;
        Self { name, score, length, date, is_practice: false, run_id: None, replay }
    }

    /// The replay, if it is whole.
    pub fn whole_replay(&self) -> Option<&Replay> {
        if let KeptReplay::Whole(replay) = &self.replay { Some(replay) } else { None }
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
    /// of a full scoreboard makes way, or the one before it if the last alone is not practice. A run
    /// counts once: of two entries for it, the better stays.
    pub fn add(&mut self, entry: GameEntry) -> Option<usize> {
        if let Some((rank, earlier)) = entry.run_id.and_then(|id| self.find_run(id)) {
            match earlier.score.cmp(&entry.score) {
                Ordering::Less => drop(self.entries.remove(rank - 1)),
                // The later stage has the longer replay, and the run keeps its rank and its name.
                Ordering::Equal => {
                    let earlier = self.entries.get_mut(rank - 1)?;
                    *earlier = GameEntry { name: mem::take(&mut earlier.name), ..entry };
                    return Some(rank);
                }
                Ordering::Greater => return Some(rank),
            }
        }
        let rank = self.rank_for(entry.score)?;
        self.entries.insert(rank - 1, entry);
        // Practice must not cost a player their record, or a daily board the score that counts.
        let record = self.find(|entry| !entry.is_practice).map(|(rank, _)| rank);
        let surplus = Self::CAPACITY + 1;
        let leaving = if record == Some(surplus) { Self::CAPACITY } else { surplus };
        self.remove(leaving);
        (rank != leaving).then_some(rank)
    }

    /// Removes and returns the entry at `rank`; those behind it move up.
    pub fn remove(&mut self, rank: usize) -> Option<GameEntry> {
        self.entries.remove(rank.checked_sub(1)?)
    }

    /// Gives the entry at `rank`, if there is one, another name.
    pub fn rename(&mut self, rank: usize, name: String) {
        if let Some(entry) = rank.checked_sub(1).and_then(|index| self.entries.get_mut(index)) {
            entry.name = name;
        }
    }

    /// The entry at `rank`.
    pub fn get(&self, rank: usize) -> Option<&GameEntry> {
        self.entries.get(rank.checked_sub(1)?)
    }

    /// The best entry that `is_wanted` picks, and its rank.
    pub fn find(&self, is_wanted: impl Fn(&GameEntry) -> bool) -> Option<(usize, &GameEntry)> {
        (1..).zip(&self.entries).find(|(_, entry)| is_wanted(entry))
    }

    /// The entry of a run, and its rank.
    pub fn find_run(&self, run_id: u64) -> Option<(usize, &GameEntry)> {
        self.find(|entry| entry.run_id == Some(run_id))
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
