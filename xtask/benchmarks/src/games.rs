//! The file of games that the PGN benchmarks read.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use chess_core::Position;
use chess_core::tree::GameTree;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use tempfile::NamedTempFile;

/// The size of the file, in most groups.
pub(crate) const SIZE: usize = 100_000_000;

/// Some games, repeated to fill a file.
pub(crate) struct Games {
    /// One copy of them.
    pub(crate) text: Vec<u8>,
    /// Where they come from.
    pub(crate) origin: String,
    /// How many copies the file has.
    pub(crate) copies: usize,
    file: NamedTempFile,
}

impl Games {
    /// Those of `source`, or else generated ones, in a file of at least `size` bytes.
    pub(crate) fn new(source: Option<&Path>, size: usize) -> Result<Self> {
        let mut text = match source {
            Some(path) => {
                fs::read(path).with_context(|| format!("cannot read {}", path.display()))?
            }
            None => generate(),
        };
        text.extend(b"\n\n");
        let file = NamedTempFile::new()?;
        let copies = size.div_ceil(text.len());
        fs::write(&file, text.repeat(copies))?;
        file.as_file().sync_all()?;
        let name = source.and_then(Path::file_name);
        let origin = name.map_or("generated games".into(), |name| name.display().to_string());
        Ok(Self { text, origin, copies, file })
    }

    pub(crate) fn path(&self) -> String {
        self.file.path().display().to_string()
    }
}

/// Games of random moves, of the usual length, among forty players. One in four has clock times.
fn generate() -> Vec<u8> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut text = Vec::new();
    for number in 0..2_000 {
        let mut tree = GameTree::new(Position::start());
        tree.tags.set("White", format!("Player{:02}", number % 40));
        tree.tags.set("Black", format!("Player{:02}", number / 50));
        for ply in 0..90 {
            let Some(&chosen) = tree.position().legal_moves().choose(&mut random) else { break };
            tree.play(chosen).expect("the move is legal");
            if number % 4 == 0 {
                tree.notes_mut(tree.cursor()).set_clock(Duration::from_secs(300 - ply));
            }
        }
        tree.tags.set("Result", result(tree.position(), number));
        text.extend(tree.to_string().bytes());
    }
    text
}

/// A result that the game's last position does not contradict.
fn result(end: &Position, number: usize) -> &'static str {
    match (end.legal_moves().is_empty(), end.is_check()) {
        (true, true) => end.turn().pick("0-1", "1-0"),
        (true, false) => "1/2-1/2",
        (false, _) => ["1-0", "0-1", "1/2-1/2"][number % 3],
    }
}
