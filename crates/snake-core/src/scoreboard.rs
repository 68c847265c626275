//! The high scores: a linked list of [`GameEntry`], kept sorted as entries are added and removed.
//!
//! To show the lowest score first, [`Scoreboard::reverse`] turns that very list round, and copies
//! nothing. An entry's *rank* is 1 for the best whichever way the list runs; only its *index* in
//! the list changes.
//!
//! [`GameEntry::outranks`] gives the order. Practice comes last in it, so practice is never the best
//! score, and is the first to go when the scoreboard is full.

use linkedlist::LinkedList;

use crate::game_entry::GameEntry;

/// The best games of one table.
///
/// ```
/// use jiff::civil::date;
/// use snake_core::{GameEntry, Scoreboard};
///
/// let mut scoreboard = Scoreboard::new();
/// for (name, score) in [("Ada", 20), ("Bo", 50), ("Cy", 30)] {
///     scoreboard.add(GameEntry::new(name.to_owned(), score, 5, date(2027, 1, 31)));
/// }
/// scoreboard.reverse();
///
/// let shown: Vec<_> = scoreboard.ranked().map(|(rank, entry)| (rank, entry.name())).collect();
/// assert_eq!(shown, [(3, "Ada"), (2, "Cy"), (1, "Bo")]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scoreboard {
    /// At most [`CAPACITY`](Self::CAPACITY) entries, sorted by rank.
    entries: LinkedList<GameEntry>,
    /// Whether the list starts with the lowest score, and not with the best.
    is_reversed: bool,
}

impl Scoreboard {
    /// How many entries a scoreboard keeps.
    pub const CAPACITY: usize = 15;

    /// A scoreboard with no entries, which lists the best first.
    pub const fn new() -> Self {
        Self { entries: LinkedList::new(), is_reversed: false }
    }

    /// Adds `entry` at the [rank that it earns](Self::rank_for), and returns that rank, or `None`
    /// if it does not make the table.
    ///
    /// A run that was put aside and resumed counts once: of two entries for it, the better stays.
    pub fn add(&mut self, entry: GameEntry) -> Option<usize> {
        match entry.run_id().and_then(|run_id| self.find_run(run_id)) {
            Some((rank, _)) => self.continue_run(rank, entry),
            None => self.insert_sorted(entry),
        }
    }

    /// Removes and returns the entry at `rank`. The worse ones move up.
    pub fn remove(&mut self, rank: usize) -> Option<GameEntry> {
        let index = self.index_of(rank)?;
        self.entries.remove(index)
    }

    /// Turns the list round in place, so that [`ranked`](Self::ranked) starts at the other end.
    pub fn reverse(&mut self) {
        self.entries.reverse();
        self.is_reversed = !self.is_reversed;
    }

    /// Whether the list starts with the lowest score.
    pub fn is_reversed(&self) -> bool {
        self.is_reversed
    }

    /// The entries with their ranks, in the order of the list.
    pub fn ranked(&self) -> impl Iterator<Item = (usize, &GameEntry)> {
        self.entries.iter().enumerate().map(|(index, entry)| (self.rank_at(index), entry))
    }

    /// The entries with their ranks, from rank 1 on, whichever way the list runs.
    pub fn best_first(&self) -> impl Iterator<Item = (usize, &GameEntry)> {
        (1..).map_while(|rank| self.get(rank).map(|entry| (rank, entry)))
    }

    /// The rank that `entry` would take: behind older entries that equal it. A score of 0 takes
    /// none, and on a full scoreboard neither does an entry that outranks nobody.
    pub fn rank_for(&self, entry: &GameEntry) -> Option<usize> {
        let ahead = self.entries.iter().filter(|other| !entry.outranks(other)).count();
        if entry.score() == 0 || ahead >= Self::CAPACITY {
            return None;
        }
        Some(ahead + 1)
    }

    /// Gives the entry at `rank`, if there is one, another name.
    pub fn rename(&mut self, rank: usize, name: String) {
        if let Some(entry) = self.get_mut(rank) {
            entry.set_name(name);
        }
    }

    /// The entry at `rank`.
    pub fn get(&self, rank: usize) -> Option<&GameEntry> {
        let index = self.index_of(rank)?;
        self.entries.get(index)
    }

    /// The record: the entry at rank 1, unless all that has been played is practice.
    pub fn best(&self) -> Option<&GameEntry> {
        self.get(1).filter(|entry| !entry.is_practice())
    }

    /// The best entry that `is_wanted` picks, and its rank.
    pub fn find(&self, is_wanted: impl Fn(&GameEntry) -> bool) -> Option<(usize, &GameEntry)> {
        self.ranked().filter(|(_, entry)| is_wanted(entry)).min_by_key(|&(rank, _)| rank)
    }

    /// The entry of a run, and its rank.
    pub fn find_run(&self, run_id: u64) -> Option<(usize, &GameEntry)> {
        self.find(|entry| entry.run_id() == Some(run_id))
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Puts `entry` into the list where it keeps the order, and drops the worst if that makes one
    /// too many. Returns its rank.
    fn insert_sorted(&mut self, entry: GameEntry) -> Option<usize> {
        let rank = self.rank_for(&entry)?;
        let better_entries = rank - 1;
        let worse_entries = self.len() - better_entries;
        let index = if self.is_reversed { worse_entries } else { better_entries };
        self.entries.insert(index, entry);

        if self.len() > Self::CAPACITY {
            self.remove(self.len());
        }
        Some(rank)
    }

    /// Keeps the better of the entry at `rank` and a `later` stage of its run. Returns its rank.
    fn continue_run(&mut self, rank: usize, mut later: GameEntry) -> Option<usize> {
        let earlier = self.get_mut(rank)?;
        if later.outranks(earlier) {
            self.remove(rank);
            return self.insert_sorted(later);
        }
        if !earlier.outranks(&later) {
            // In a tie the later stage has the longer replay. The run keeps its rank and its name.
            later.set_name(earlier.name().to_owned());
            *earlier = later;
        }
        Some(rank)
    }

    /// The entry at `rank`. It is private because a caller could put any score in its place.
    fn get_mut(&mut self, rank: usize) -> Option<&mut GameEntry> {
        let index = self.index_of(rank)?;
        self.entries.get_mut(index)
    }

    /// Where in the list the entry at `rank` is, if there is one.
    fn index_of(&self, rank: usize) -> Option<usize> {
        if rank == 0 || rank > self.len() {
            return None;
        }
        Some(if self.is_reversed { self.len() - rank } else { rank - 1 })
    }

    /// The rank of the entry at `index` in the list.
    fn rank_at(&self, index: usize) -> usize {
        if self.is_reversed { self.len() - index } else { index + 1 }
    }
}
