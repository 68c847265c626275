//! How many games there are, and how many await a review, without reading them all again.
//!
//! The counts of each file are kept beside the games, and hold while its length and time do.

use std::collections::BTreeMap;
use std::fs;
use std::ops::AddAssign;
use std::path::Path;

use cli_support::AtomicFile;
use serde::{Deserialize, Serialize};

use super::files::Library;
use super::game::LibraryGame;
use crate::folder::{Stamp, stamp};
use crate::found::Found;

/// In the games' folder.
const CACHE: &str = "counts.json";

/// The counts are worth keeping once this much had to be read, which takes a few milliseconds.
const BYTES_WORTH_CACHING: u64 = 1 << 20;

/// How many games there are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// In all.
    pub games: usize,
    /// Those that [await a review](LibraryGame::awaits_review).
    pub to_review: usize,
}

impl AddAssign for Summary {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.to_review += other.to_review;
    }
}

/// The counts of the files that are not damaged.
#[derive(Default, Serialize, Deserialize)]
struct Cache {
    /// The user's names, on which the counts depend.
    names: Vec<String>,
    files: BTreeMap<String, (Stamp, Summary)>,
}

impl Library {
    /// Counts the games. It reads only the files that have changed since they were last counted.
    pub fn summary(&self) -> Summary {
        self.count().value
    }

    /// A sentence for each file that cannot be read whole. It is as quick as [`summary`](Self::summary).
    pub fn damage(&self) -> Vec<String> {
        self.count().damage
    }

    fn count(&self) -> Found<Summary> {
        let Some(cache_path) = self.folder().map(|folder| folder.join(CACHE)) else {
            return Found::default();
        };
        let mut cache = Cache { names: self.names(), files: BTreeMap::new() };
        let old = read_cache(&cache_path).filter(|old| old.names == cache.names);
        let old = old.unwrap_or_default();
        let mut changed = Vec::new();
        let mut stamps = Vec::new();
        for path in self.files() {
            let Some(stamp) = stamp(&path) else { continue };
            match old.files.get(&key(&path)) {
                Some(&entry) if entry.0 == stamp => _ = cache.files.insert(key(&path), entry),
                _ => {
                    changed.push(path);
                    stamps.push(stamp);
                }
            }
        }

        let identity = self.identity();
        let files = self.read_files(&changed, &|text, handle| {
            Some(LibraryGame::new(text, handle, &identity).awaits_review(text))
        });
        let mut found = Found::<Summary>::default();
        cache.files.values().for_each(|&(_, summary)| found.value += summary);
        for ((path, &stamp), file) in changed.iter().zip(&stamps).zip(files) {
            let to_review = file.games.iter().filter(|&&awaits_review| awaits_review).count();
            let summary = Summary { games: file.games.len(), to_review };
            found.value += summary;
            match file.damage {
                Some(damage) => found.damage.push(damage),
                None => _ = cache.files.insert(key(path), (stamp, summary)),
            }
        }
        if stamps.iter().map(|(length, _)| length).sum::<u64>() >= BYTES_WORTH_CACHING
            && let Ok(json) = serde_json::to_vec(&cache)
        {
            // Without it, the next count is only slower.
            AtomicFile::replace(&cache_path, &json).ok();
        }
        found
    }
}

fn read_cache(path: &Path) -> Option<Cache> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

fn key(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
