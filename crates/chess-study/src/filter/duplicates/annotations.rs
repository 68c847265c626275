//! What a game says besides its moves, as a set of hashes.

use std::hash::{DefaultHasher, Hash, Hasher};

use chess_core::pgn::{Event, GameText};

use super::hash_of;

/// How many hashes the [`Store`] has room for: 32 MiB of them.
const STORE_CAPACITY: usize = 8 << 20;

/// The sorted hashes of a game's remarks, commands, NAGs and variation moves. Each takes in the
/// line that leads to it, and none depends on spelling, spacing or encoding.
#[derive(Clone, Debug, Default)]
pub(super) struct Annotations(Vec<u32>);

impl Annotations {
    pub(super) fn of(game: &GameText) -> Self {
        let mut hashes = Vec::new();
        // Hashes of the line up to the last move but one, and up to the last.
        let (mut before, mut line) = (0, 0);
        let mut outer_lines = Vec::new();
        game.replay(|event| match event {
            Event::Move(played) => {
                (before, line) = (line, hash_of((line, played)));
                hashes.extend((!outer_lines.is_empty()).then_some(line as u32));
            }
            Event::Nag(nag) => hashes.push(hash_of((line, nag.0)) as u32),
            Event::Comment(text) => {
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

    pub(super) fn digest(&self) -> u32 {
        if self.0.is_empty() { 0 } else { hash_of(&self.0) as u32 }
    }
}

fn hash_words(line: u64, text: &str) -> u32 {
    let mut hasher = DefaultHasher::new();
    line.hash(&mut hasher);
    text.split_whitespace().for_each(|word| word.hash(&mut hasher));
    hasher.finish() as u32
}

/// The annotations of the games seen so far. Once it is full, a game leaves only their digest, and
/// so covers a copy that has all of them or none, but not one that has some.
#[derive(Debug, Default)]
pub(super) struct Store(Vec<u32>);

/// One game's part of the [`Store`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Stored {
    digest: u32,
    start: u32,
    len: u32,
}

impl Store {
    pub(super) fn add(&mut self, annotations: &Annotations) -> Stored {
        let start = self.0.len();
        if start + annotations.0.len() <= STORE_CAPACITY {
            self.0.extend(&annotations.0);
        }
        let len = (self.0.len() - start) as u32;
        Stored { digest: annotations.digest(), start: start as u32, len }
    }

    /// Whether `earlier` is known to have all of the `later` annotations.
    pub(super) fn covers(&self, earlier: Stored, later: &Annotations) -> bool {
        let known = &self.0[earlier.start as usize..][..earlier.len as usize];
        later.0.iter().all(|hash| known.binary_search(hash).is_ok())
            || (known.is_empty() && earlier.digest == later.digest())
    }
}
