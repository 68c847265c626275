//! `chess-cli play`. Whole scripted games are in `fixtures/play`.

mod computer;
mod lines;
mod saving;
#[cfg(unix)]
mod terminal;

use std::fs;

use crate::support::{Run, Scratch};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

impl Scratch {
    /// Runs `play` with `options`, split at spaces, on a script of lines split at commas.
    fn play(&self, options: &str, script: &str) -> Run {
        let arguments: Vec<&str> = ["play"].into_iter().chain(options.split_whitespace()).collect();
        self.pipe(&arguments, script.replace(',', "\n"))
    }

    /// The text of each game in the data folder, oldest first.
    fn saved_games(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path("data/linked-games/chess")).into_iter().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "pgn"));
        paths.sort_by_key(|path| path.with_extension(""));
        paths.into_iter().map(|path| fs::read_to_string(path).unwrap()).collect()
    }
}

/// The moves of a PGN game, on one line.
fn moves(pgn: &str) -> String {
    pgn.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no {wanted:?} in:\n{text}");
}
