//! What a game says besides its moves, as a set of hashes.

use std::hash::{DefaultHasher, Hash, Hasher};

use chess_core::pgn::{Event, GameText};

use super::hash::hash_of;

/// How many hashes the [`Store`] has room for: 32 MiB of them.
const STORE_CAPACITY: u64 = 4 << 20;

/// The sorted hashes of a game's remarks, commands, NAGs and variation moves. Each takes in the
/// line that leads to it, and none depends on spelling, spacing or encoding.
#[derive(Clone, Debug, Default)]
pub(super) struct Annotations(Vec<u64>);

impl Annotations {
    pub(super) fn of(game: &GameText) -> Self {
        let mut hashes = Vec::new();
        // Hashes of the line up to the last move but one, and up to the last.
        let mut before = 0;
        let mut line = 0;
        let mut outer_lines = Vec::new();
        game.replay(|event| match event {
            Event::Move(played, _) => {
                before = line;
                line = hash_of((line, played));
                if !outer_lines.is_empty() {
                    hashes.push(line);
                }
            }
            Event::Nag(nag) => hashes.push(hash_of((line, nag.0))),
            Event::Comment(text) | Event::Unreadable(_, text) => {
                // A command such as `[%clk 0:01:00]` counts apart from the words around it.
                let parts = text.split(['[', ']']).filter(|part| !part.trim().is_empty());
                hashes.extend(parts.map(|part| hash_words(line, part)));
            }
            Event::OpenVariation => {
                outer_lines.push((before, line));
                line = before;
            }
            Event::CloseVariation => (before, line) = outer_lines.pop().unwrap_or_default(),
            _ => {}
        });
        hashes.sort_unstable();
        hashes.dedup();
        Self(hashes)
    }

    /// Adds the value of a tag that can only be compared as it is written.
    pub(super) fn add_text(&mut self, text: &str) {
        let hash = hash_of(text);
        if let Err(place) = self.0.binary_search(&hash) {
            self.0.insert(place, hash);
        }
    }

    pub(super) fn digest(&self) -> u64 {
        hash_of(&self.0) | STORE_CAPACITY
    }
}

fn hash_words(line: u64, text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    line.hash(&mut hasher);
    text.split_whitespace().for_each(|word| word.hash(&mut hasher));
    hasher.finish()
}

/// The annotations of the games seen so far: for each, how many it has and then their hashes. Once
/// it is full, a game leaves only a digest, and so covers a copy that has all of them or none, but
/// not one that has some.
#[derive(Debug, Default)]
pub(super) struct Store(Vec<u64>);

/// Where a game's annotations start in the [`Store`] or, from [`STORE_CAPACITY`] up, their digest.
/// It is in bytes, since a `u64` would pad the entry that holds it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stored([u8; 8]);

impl Store {
    pub(super) fn add(&mut self, annotations: &Annotations) -> Stored {
        let start = self.0.len();
        let hashes = &annotations.0;
        if hashes.is_empty() || start + hashes.len() >= STORE_CAPACITY as usize {
            return Stored(annotations.digest().to_le_bytes());
        }
        self.0.push(hashes.len() as u64);
        self.0.extend(hashes);
        Stored((start as u64).to_le_bytes())
    }

    /// Whether `earlier` is known to have all of the `later` annotations.
    pub(super) fn covers(&self, Stored(earlier): Stored, later: &Annotations) -> bool {
        let earlier = u64::from_le_bytes(earlier);
        match usize::try_from(earlier).ok().and_then(|start| self.0.get(start..)) {
            Some([len, rest @ ..]) => {
                later.0.iter().all(|hash| rest[..*len as usize].binary_search(hash).is_ok())
            }
            _ => later.0.is_empty() || earlier == later.digest(),
        }
    }
}
