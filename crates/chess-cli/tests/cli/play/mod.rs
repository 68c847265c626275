//! `chess-cli play`. Whole scripted games are in `fixtures/play`.

mod computer;
mod endings;
mod lines;
mod nothing_lost;
mod saving;
#[cfg(unix)]
mod terminal;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout};

use crate::support::{Run, Scratch, assert_has};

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

/// A game in line mode that is still running.
struct Running(Child, BufReader<ChildStdout>);

impl Running {
    fn start(scratch: &Scratch, arguments: &[&str]) -> Self {
        let mut child = scratch.command(arguments).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self(child, output)
    }

    /// Sends lines split at commas, and returns all that is said until they have been carried out.
    fn say(&mut self, script: &str) -> String {
        writeln!(self.0.stdin.as_ref().unwrap(), "{}\nfen", script.replace(',', "\n")).unwrap();
        let mut said = String::new();
        while said.lines().last().is_none_or(|line| line.matches('/').count() != 7) {
            assert_ne!(self.1.read_line(&mut said).unwrap(), 0, "it ended after:\n{said}");
        }
        said
    }
}

/// The moves of a PGN game, on one line.
fn moves(pgn: &str) -> String {
    pgn.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}
